import { type Footprint, type Point, spreadOut } from "../map/layout";
import { HEIGHT, mediterranean, WIDTH, world } from "../map/projections";
import type { Region } from "../map/Terrain";
import type { CardFacts } from "../types";

/** Where each tribe waits beyond the frontier. */
const CAMPS: Record<string, [number, number]> = {
  orange: [53.4, 6.6],
  black: [52.3, 13.2],
  green: [47.2, 21.6],
  white: [49.3, 26.6],
  blue: [52.6, 30.5],
};

/** The height at which a line across the Pacific leaves the map, by its Asian end. */
const CROSSINGS: Record<string, number> = { tokyo: 96, manila: 446, sydney: 500 };

/** A city has room for every piece that it could ever hold, so no board is too crowded. */
const ROOM = { world: { halfWidth: 42, above: 31, below: 27 }, mediterranean: { halfWidth: 48, above: 31, below: 27 } };
export const SHAPE_WIDTH = 9.5;
export const PORT_WIDTH = 13;
export const LABEL_FONT = "700 11.5px Atkinson";

const ruler = document.createElement("canvas").getContext("2d");

export function labelWidth(name: string): number {
  if (!ruler) return 7 * name.length;
  ruler.font = LABEL_FONT;
  return ruler.measureText(name).width;
}

export class Geography {
  readonly region: Region;
  readonly project: (lat: number, lon: number) => [number, number];
  private readonly places: Map<string, Footprint>;

  constructor(facts: CardFacts) {
    this.region = facts.paths ? "mediterranean" : "world";
    this.project = facts.paths ? mediterranean : world;
    const cities = Object.entries(facts.cities).map(([id, { name, at, colours, port }]) => {
      const [x, y] = at;
      const label = labelWidth(name) + (facts.paths ? colours.length * SHAPE_WIDTH + 4 : 0) + (port ? PORT_WIDTH : 0);
      const room = ROOM[this.region];
      return { id, x, y, ...room, halfWidth: Math.max(room.halfWidth, label / 2 + 4) };
    });
    const camps = Object.keys(facts.paths ?? {}).map((id) => {
      const [x, y] = this.project(...(CAMPS[id] ?? [0, 0]));
      return { id, x, y, halfWidth: 48, above: 22, below: 34 };
    });
    this.places = new Map(spreadOut([...cities, ...camps], WIDTH, HEIGHT).map((place) => [place.id, place]));
  }

  /** Of a city, or of a tribe's camp by its colour. */
  at(id: string): Point {
    return this.places.get(id) ?? { x: 0, y: 0 };
  }

  /** The line from one city to another: whole, or in two pieces if it leaves by one edge and comes in by the other. */
  line(from: string, to: string): [Point, Point][] {
    const [a, b] = [this.at(from), this.at(to)];
    if (this.region !== "world" || Math.abs(a.x - b.x) < WIDTH * 0.7) return [[a, b]];
    const [exit, entry] = a.x < b.x ? [0, WIDTH] : [WIDTH, 0];
    const y = CROSSINGS[from] ?? CROSSINGS[to] ?? a.y;
    return [
      [a, { x: exit, y }],
      [{ x: entry, y }, b],
    ];
  }
}

export const outline = (pieces: [Point, Point][]) => pieces.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("");
