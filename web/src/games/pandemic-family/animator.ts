import type { CardBoard, News } from "../../api/types";
import type { Animator } from "../../session/session";
import { seatIndex } from "./context";
import type { OwnNews } from "./spec";

const MILLISECONDS: Record<string, number> = {
  "pawn-moved": 190,
  drew: 480,
  "crisis-drawn": 800,
  "crisis-began": 700,
  "bottom-turned": 800,
  "card-turned": 520,
  revealed: 200,
  intensified: 800,
  restocked: 800,
  "step-shortened": 900,
  "cube-added": 340,
  "cubes-removed": 160,
  overflowed: 950,
  spilled: 300,
  "fell-back": 230,
  defended: 520,
  ambushed: 750,
  "turned-away": 850,
  "spared-by-role": 550,
  "spared-by-eradication": 450,
  "die-rolled": 480,
  settled: 1100,
  eradicated: 1100,
  "event-played": 350,
  "corrupt-event-played": 500,
  won: 700,
  lost: 900,
};

function addCubes(board: CardBoard, city: string, colour: string, cubes: number) {
  board.cubes[city] = { ...board.cubes[city], [colour]: (board.cubes[city]?.[colour] ?? 0) + cubes };
  const tally = board.colours[colour];
  if (tally) tally.supply -= cubes;
}

function addLegions(board: CardBoard, city: string, legions: number) {
  board.legions[city] = (board.legions[city] ?? 0) + legions;
  board.legion_supply = (board.legion_supply ?? 0) - legions;
}

export function changeHand(board: CardBoard, seat: string, card: string | null, gained: boolean) {
  const holder = board.seats[board.treasury ? 0 : seatIndex(seat)];
  if (!holder) return;
  holder.hand_size += gained ? 1 : -1;
  if (holder.hand && card) holder.hand = gained ? [...holder.hand, card] : holder.hand.filter((held) => held !== card);
}

function apply(board: CardBoard, news: News) {
  const { city, origin, colour, count, total, seat, card } = news;
  switch (news.kind) {
    case "pawn-moved":
    case "pawn-placed":
      Object.assign(board.seats[seatIndex(seat)] ?? {}, { city });
      break;
    case "cube-added":
      return addCubes(board, city, colour, 1);
    case "cubes-removed":
      return addCubes(board, city, colour, -count);
    case "cubes-moved":
      addCubes(board, origin, colour, -count);
      return addCubes(board, city, colour, count);
    case "legions-added":
      return addLegions(board, city, count);
    case "legions-removed":
    case "defended":
    case "ambushed":
      return addLegions(board, city, -count);
    case "legions-moved":
      addLegions(board, origin, -count);
      return addLegions(board, city, count);
    case "base-added":
      board.bases.push(city);
      break;
    case "base-removed":
      board.bases = board.bases.filter((base) => base !== city);
      break;
    case "drew":
      if (board.step !== "pay") board.deck--;
      return changeHand(board, seat, card, true);
    case "crisis-drawn":
      board.deck--;
      break;
    case "corrupt-event-played":
      board.damage = total;
      return changeHand(board, seat, card, false);
    case "discarded":
    case "event-played":
      return changeHand(board, seat, card, false);
    case "overflowed":
    case "turned-away":
      board.damage = total;
      break;
    case "crisis-began":
      board.crises = total;
      break;
    case "settled":
      Object.assign(board.colours[colour] ?? {}, { settled: true });
  }
}

export const cardAnimator = (own?: OwnNews): Animator<CardBoard> => ({
  isAtRest: ({ step }) => step === "actions",
  apply: (board, news) => {
    apply(board, news);
    own?.apply(board, news);
  },
  // An escort keeps pace with its pawn.
  milliseconds: (news, following) => {
    const escorted = (each?: News) => each?.kind === "legions-moved" || each?.kind === "cubes-moved";
    const kind = escorted(news) ? "pawn-moved" : news.kind;
    return escorted(following) ? 0 : (MILLISECONDS[kind] ?? own?.milliseconds[kind] ?? 0);
  },
});
