import { say } from "../../words";
import { cardGameUi } from "../pandemic-family";
import { Fort, Site, siteHalfWidth } from "./art";
import { CaputMundi, crisesByLevel, toggleCaputMundi } from "./CaputMundi";
import { MAP } from "./map";

export const fallOfRome = cardGameUi({
  name: "fall-of-rome",
  cover: { region: "mediterranean", viewBox: "150 120 760 440" },
  defeatEmblem: "ruin",
  words: say.games["fall-of-rome"],
  map: MAP,
  Site,
  siteHalfWidth,
  Base: Fort,
  buttonOfVerb: { give: "plot", take: "plot" },
  positionFields: { bases: "forts", settled: "allies", damage: "decline", crises: "revolts", threat: "barbarian" },
  crisesByLevel,
  adoptSwitches: (draft, facts, options) => options.caput_mundi && toggleCaputMundi(draft, facts),
  OptionFields: CaputMundi,
  opening: (facts, cards) => ({
    city: "roma",
    discards: cards.filter((card) => card.startsWith("roma/")),
    fields: {
      unseen: cards,
      legions: {},
      unseen_events: [...facts.events],
      hidden_events: facts.events_in_deck?.[2],
      treasury: null,
      top: null,
    },
  }),
});
