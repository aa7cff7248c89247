/** Stands a city's pieces side by side on it, as large as its room allows. */

import type { Counts } from "../../../api/types";
import type { Point, Size } from "../../../ui/map/layout";

export interface Contents {
  cubes: Counts;
  legions: number;
  base: boolean;
  /** The colour of which one more cube would cause an outbreak or a sack. */
  endangeredBy?: string;
  /** The seats whose pawns are here, by index. */
  pawns: number[];
  /** The seat whose pawn is drawn larger. */
  moving?: number;
}

type Kind =
  | { kind: "pawn"; seat: number }
  | { kind: "base" | "legions" }
  | { kind: "heap" | "tower"; colour: string; count: number };
type Piece = Kind & Size;
/** The point is the middle of its foot. */
export type PlacedPiece = Piece & Point & { scale: number };

export const CUBE = { width: 17, height: 18, side: 9 };
export const MOVING_PAWN = 1.2;
const PAWN = { width: 17, height: 27 };
const GAP = 1;
const FOOT = 1;
/** A later arrangement is harder to count, so it has to be this much larger to be chosen. */
const WORTHWHILE = 1.12;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const widthOf = (row: Piece[]) => sum(row.map(({ width }) => width + GAP)) - GAP;
const heightOf = (row: Piece[]) => Math.max(0, ...row.map(({ height }) => height));

/** Each is a list of rows, from the front. */
function arrangements({ cubes, legions, base, pawns, moving }: Contents): Piece[][][] {
  const colours = Object.entries(cubes).filter(([, count]) => count > 0);
  const heaps = colours.map(([colour, count]): Piece => {
    const height = CUBE.height + (count > 2 ? 1.5 * CUBE.side : 0);
    return { kind: "heap", colour, count, width: CUBE.width * Math.min(2, count), height };
  });
  const towers = colours.map(
    ([colour, count]): Piece => ({ kind: "tower", colour, count, width: CUBE.width, height: CUBE.side * (count + 1) }),
  );
  const people = pawns.map((seat): Piece => {
    const size = seat === moving ? MOVING_PAWN : 1;
    return { kind: "pawn", seat, width: PAWN.width * size, height: PAWN.height * size };
  });
  const defences: Piece[] = [
    ...(base ? [{ kind: "base" as const, width: 21, height: 23 }] : []),
    ...(legions ? [{ kind: "legions" as const, width: 17, height: 22 }] : []),
  ];
  const team = [...people, ...defences];
  return [
    [[...team, ...heaps]],
    [[...team, ...towers]],
    [heaps, team],
    [towers, team],
    [[...defences, ...towers], people],
  ];
}

export function arrange(contents: Contents, room: Size, largest: number): PlacedPiece[] {
  const { rows, scale } = arrangements(contents)
    .map((rows) => {
      const [width, height] = [Math.max(1, ...rows.map(widthOf)), Math.max(1, sum(rows.map(heightOf)))];
      return { rows, scale: Math.min(largest, room.width / width, (room.height + FOOT) / height) };
    })
    .reduce((best, each) => (each.scale > best.scale * WORTHWHILE ? each : best));
  return rows.flatMap((row, behind) =>
    row.map((piece, place) => ({
      ...piece,
      scale,
      x: (widthOf(row.slice(0, place + 1)) - piece.width / 2 - widthOf(row) / 2) * scale,
      y: FOOT - sum(rows.slice(0, behind).map(heightOf)) * scale,
    })),
  );
}
