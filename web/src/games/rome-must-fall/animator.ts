import type { DiceBoard, News } from "../../api/types";
import type { Animator } from "../../session/session";

const MILLISECONDS: Record<string, number> = {
  "die-rolled": 90,
  "die-picked-up": 250,
  attacked: 420,
  held: 160,
  "circle-lost": 550,
  "raid-lost": 550,
  overrun: 550,
  "fire-lit": 700,
  "ability-lost": 600,
  "die-reddened": 600,
  "cube-lost": 400,
  strengthened: 500,
  "turn-began": 350,
  won: 700,
  lost: 900,
};

function apply(board: DiceBoard, news: News) {
  const { colour, value, total, tracker } = news;
  const dice = board.dice[colour] ?? [];
  switch (news.kind) {
    case "turn-began":
      Object.assign(board, { turn: news.turn, assigned: {}, resolved: 0, used: [] });
      break;
    case "die-rolled":
      dice.push(value);
      break;
    case "die-picked-up":
      dice.splice(dice.indexOf(value), 1);
      break;
    case "cube-gained":
    case "cube-lost":
    case "cubes-spent":
      board.cubes = total;
      break;
    case "die-reddened":
      board.red_dice = total;
      break;
    case "fire-lit":
      board.fires = total;
      break;
    case "circle-lost":
    case "raid-lost":
      board.lost[tracker] = (board.lost[tracker] ?? 0) + 1;
      break;
    case "ability-lost":
      board.abilities = board.abilities.filter((ability) => ability !== news.ability);
  }
}

export const diceAnimator: Animator<DiceBoard> = { apply, milliseconds: (news) => MILLISECONDS[news.kind] ?? 0 };

export interface Attack {
  black: number;
  total: number;
  held?: boolean;
}

/** Every attack so far, by tracker and then by turn, as the log tells them. */
export function attacksIn(log: News[], turnNow: number): Record<string, Attack[]> {
  const attacks: Record<string, Attack[]> = {};
  let turn = turnNow - log.filter((news) => news.kind === "turn-began").length;
  for (const { kind, tracker, black, total } of log) {
    if (kind === "turn-began") turn++;
    if (kind === "attacked") attacks[tracker] = Object.assign(attacks[tracker] ?? [], { [turn]: { black, total } });
    const attack = attacks[tracker]?.[turn];
    if (attack && ["held", "circle-lost", "raid-lost", "overrun"].includes(kind)) attack.held = kind === "held";
  }
  return attacks;
}
