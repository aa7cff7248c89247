/** How the expansion's own happenings are shown. */
import type { CardBoard, News } from "../../api/types";
import { changeHand } from "../pandemic-family/animator";
import { seatIndex } from "../pandemic-family/context";
import type { OwnNews } from "../pandemic-family/spec";

const BANNERS = {
  "strain-chosen": 1300,
  "strain-card-acted": 2200,
  "strain-card-lasts": 2600,
  "strain-returned": 1100,
  "strain-cubes-lost": 1000,
  "extra-card-earned": 900,
  "outbreak-doubled": 800,
  "mutation-began": 1600,
  "mutation-fizzled": 800,
  "travel-ban-ended": 900,
  "role-changed": 400,
};

function addSamples(board: CardBoard, colour: string, samples: number) {
  board.samples = { ...board.samples, [colour]: (board.samples?.[colour] ?? 0) + samples };
  takeFromSupply(board, colour, samples);
}

function takeFromSupply({ colours }: CardBoard, colour: string, cubes: number) {
  if (colours[colour]) colours[colour].supply -= cubes;
}

function apply(board: CardBoard, { kind, seat, card, colour, count, role, strain_card }: News) {
  switch (kind) {
    case "recovered":
      return changeHand(board, seat, card, true);
    case "sampled":
      return addSamples(board, colour, 1);
    case "samples-returned":
      return addSamples(board, colour, -count);
    case "actions-gained":
      board.actions += count;
      break;
    case "role-changed":
      Object.assign(board.seats[seatIndex(seat)] ?? {}, { role });
      break;
    case "travel-ban-ended":
      board.rate = undefined;
      board.effects = board.effects.filter((effect) => effect !== "commercial-travel-ban");
      break;
    case "mutation-drawn":
      board.deck--;
      break;
    case "card-turned":
      if (board.threat_deck[0]?.join() === card) board.threat_deck = board.threat_deck.slice(1);
      break;
    case "intensified":
      board.threat_deck = [[], ...board.threat_deck]; // whatever is on top now is not known
      break;
    case "strain-chosen":
      Object.assign(board.strain ?? {}, { colour });
      break;
    case "strain-card-lasts":
      board.strain?.lasting.push(strain_card);
      break;
    case "strain-returned":
      Object.assign(board.colours[colour] ?? {}, { eradicated: false });
      break;
    case "strain-cubes-lost":
      Object.assign(board.strain ?? {}, { cubes_lost: count });
      takeFromSupply(board, colour, count);
  }
}

export const ownNews: OwnNews = {
  milliseconds: {
    ...BANNERS,
    "strain-card-turned": 800,
    "mutation-drawn": 800,
    "cube-doubled": 450,
    "purple-grew": 350,
    contained: 200,
    looked: 380,
    recovered: 250,
    sampled: 200,
  },
  banners: Object.keys(BANNERS),
  apply,
  explains: ({ kind, card, strain_card }) =>
    kind === "mutation-began" && card ? card : kind.startsWith("strain-card-") ? strain_card : undefined,
  cardOf: ({ kind, card, strain_card }) =>
    kind === "strain-card-turned" ? strain_card : kind === "mutation-drawn" && card ? card : undefined,
};
