/** Nudges things apart until none overlaps, keeping each as near to its true place as it can. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A part of the board from its top left corner, and the pixels to a unit. */
export interface View extends Point, Size {
  scale: number;
}

export interface Footprint extends Point {
  halfWidth: number;
  above: number;
  below: number;
}

const ROUNDS = 400;

function separate(a: Footprint, b: Footprint) {
  const across = a.halfWidth + b.halfWidth - Math.abs(a.x - b.x);
  const down = a.y <= b.y ? a.y + a.below - (b.y - b.above) : b.y + b.below - (a.y - a.above);
  if (across <= 0 || down <= 0) return;
  const [axis, overlap] = across < down ? (["x", across] as const) : (["y", down] as const);
  const push = ((a[axis] <= b[axis] ? -1 : 1) * overlap) / 2;
  a[axis] += push;
  b[axis] -= push;
}

export function spreadOut<Thing extends Footprint>(things: Thing[], width: number, height: number): Thing[] {
  const moving = things.map((home) => ({ home, at: { ...home } }));
  for (let round = 0; round < ROUNDS; round++) {
    const pull = Math.max(0, 0.2 * (1 - (1.5 * round) / ROUNDS));
    moving.forEach(({ home, at }, index) => {
      at.x += (home.x - at.x) * pull;
      at.y += (home.y - at.y) * pull;
      for (const other of moving.slice(0, index)) separate(other.at, at);
      at.x = Math.min(Math.max(at.x, at.halfWidth), width - at.halfWidth);
      at.y = Math.min(Math.max(at.y, at.above), height - at.below);
    });
  }
  return moving.map(({ at }) => at);
}
