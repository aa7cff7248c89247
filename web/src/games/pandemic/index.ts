import type { Position } from "../../api/position";
import { say } from "../../words";
import { cardGameUi } from "../pandemic-family";
import { cubesOf } from "../pandemic-family/editor/position";
import type { CardGameSpec } from "../pandemic-family/spec";
import { Site, Station } from "./art";
import { MAP } from "./map";

function tidyPosition(position: Position) {
  const onBoard = (colour: string) => Object.values(cubesOf(position)).some((cubes) => cubes[colour]);
  position.eradicated = position.cured.filter((colour: string) => !onBoard(colour));
  for (const seat of position.seats.filter(({ role, stored }) => stored && role !== "contingency-planner")) {
    position.discard.push(seat.stored);
    seat.stored = null;
  }
}

export const pandemicSpec: CardGameSpec = {
  name: "pandemic",
  cover: { region: "world", viewBox: "60 20 980 560" },
  defeatEmblem: "epidemic",
  words: say.games.pandemic,
  map: MAP,
  Site,
  siteHalfWidth: () => 0,
  Base: Station,
  buttonOfVerb: { give: "share", take: "share", build: "station" },
  positionFields: {
    bases: "stations",
    settled: "cured",
    damage: "outbreaks",
    crises: "epidemics",
    threat: "infection",
  },
  opening: ({ events }, cards) => ({ city: "atlanta", discards: [], fields: { unseen: [...cards, ...events] } }),
  tidyPosition,
};

export const pandemic = cardGameUi(pandemicSpec);
