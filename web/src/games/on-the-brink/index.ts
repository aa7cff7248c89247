import { pandemicSpec } from "../pandemic";
import { cardGameUi } from "../pandemic-family";
import { editing } from "./editing";
import { ownNews } from "./news";
import { Status } from "./Status";

export const onTheBrink = cardGameUi({
  ...pandemicSpec,
  name: "on-the-brink",
  looksLike: "pandemic",
  ownNews,
  ...editing,
  Status,
  colourOfCard: (card) => (card.startsWith("mutation-") ? "purple" : undefined),
});
