/** Where things are on the board: on the wide map, or on a compact one that shows the whole of it on a phone. */
import { batch, computed, signal } from "@preact/signals";
import type { CardFacts } from "../../../api/types";
import { type Footprint, type Point, type Size, spreadOut } from "../../../ui/map/layout";
import { HEIGHT, WIDTH } from "../../../ui/map/projections";
import type { Region } from "../../../ui/map/Terrain";
import { type Warp, warpOf } from "../../../ui/map/warp";

/**
 * A board redrawn for small screens. North is still up, every city has a fingertip of room, no link runs through
 * a city, and the top right corner is free for the zoom button.
 */
export interface CompactMap extends Size {
  /** Of each city, and of each tribe's camp by its colour. */
  places: Record<string, [number, number]>;
}

export interface MapSpec {
  region: Region;
  project(lat: number, lon: number): [number, number];
  /** A city's pieces stand above its middle, and its name is below. */
  room: { halfWidth: number; above: number; below: number };
  compactRoom: { above: number; below: number };
  compactMaps: CompactMap[];
  camps?: Record<string, [number, number]>;
  /** Only a map whose links leave by one edge and come in by the other has them. */
  crossings?: Record<string, number>;
}

const WIDEST_COMPACT_CITY = 96;
/** Pixels to a unit, below which the wide map's names are hard to read. */
const LEGIBLE = 0.78;
const MOST_STRETCH = 1.7;
const WIDE = { width: WIDTH, height: HEIGHT };
export const LABEL_SIZE = 11.5;
export const LABEL_FONT = `700 ${LABEL_SIZE}px Atkinson`;

const ruler = document.createElement("canvas").getContext("2d");

export function labelWidth(name: string): number {
  if (!ruler) return 7 * name.length;
  ruler.font = LABEL_FONT;
  return ruler.measureText(name).width;
}

const scaleIn = (frame: Size, map: Size) => Math.min(frame.width / map.width, frame.height / map.height);

export class Geography {
  readonly region: Region;
  readonly project: (lat: number, lon: number) => [number, number];
  /** None for the wide map. */
  readonly compactMap = signal<CompactMap | null>(null);
  /** How much a compact map is widened to fill its frame. */
  readonly stretch = signal(1);
  private tallest = { screen: "", width: 0, height: 0 };
  private readonly places = computed(() => {
    const map = this.compactMap.value;
    const places = map ? this.compactPlaces(map) : this.widePlaces();
    return new Map(places.map((place) => [place.id, place]));
  });

  constructor(
    private readonly facts: CardFacts,
    private readonly spec: MapSpec,
  ) {
    this.region = spec.region;
    this.project = spec.project;
  }

  private widePlaces() {
    const room = this.spec.room;
    const cities = Object.entries(this.facts.cities).map(([id, { name, at }]) => {
      return { id, x: at[0], y: at[1], ...room, halfWidth: Math.max(room.halfWidth, labelWidth(name) / 2 + 5) };
    });
    const camps = Object.keys(this.facts.paths ?? {}).map((id) => {
      const [x, y] = this.project(...(this.spec.camps?.[id] ?? [0, 0]));
      return { id, x, y, halfWidth: 48, above: 22, below: 34 };
    });
    return spreadOut([...cities, ...camps], WIDTH, HEIGHT);
  }

  /** Each is as wide as its neighbours to the left and right allow. */
  private compactPlaces(map: CompactMap) {
    const room = this.spec.compactRoom;
    const points = Object.entries(map.places).map(([id, [x, y]]) => {
      return { id, x: x * this.stretch.value, y };
    });
    return points.map(({ id, x, y }) => {
      const beside = points.filter((other) => other.id !== id && Math.abs(other.y - y) < room.above + room.below - 1);
      const gaps = [2 * x, 2 * (this.extent.width - x), ...beside.map((other) => Math.abs(other.x - x))];
      return { id, x, y, ...room, halfWidth: Math.min(WIDEST_COMPACT_CITY, ...gaps) / 2 };
    });
  }

  /** Choose the map for a frame of so many pixels. Controls that take some of it for a while only shrink that map. */
  readonly fit = (frame: Size) => {
    const screen = `${innerWidth} ${innerHeight}`;
    if (screen !== this.tallest.screen || frame.height > this.tallest.height) this.tallest = { screen, ...frame };
    const scale = (map: Size) => scaleIn(this.tallest, map);
    const map = this.spec.compactMaps.reduce((best, each) => (scale(each) > scale(best) ? each : best));
    batch(() => {
      this.compactMap.value = scale(WIDE) >= LEGIBLE ? null : map;
      this.stretch.value = Math.min(frame.width / scaleIn(frame, map) / map.width, MOST_STRETCH);
    });
  };

  get compact(): boolean {
    return this.compactMap.value !== null;
  }

  get extent(): Size {
    const map = this.compactMap.value;
    return map ? { width: map.width * this.stretch.value, height: map.height } : WIDE;
  }

  /** From the wide map to a compact one, before that is stretched. */
  warpTo(map: CompactMap): Warp {
    const anchors = Object.entries(map.places).map(([id, [x, y]]) => {
      const { lat = 0, lon = 0 } = this.facts.cities[id] ?? {};
      const from = this.project(...(this.spec.camps?.[id] ?? [lat, lon]));
      return { from: { x: from[0], y: from[1] }, to: { x, y } };
    });
    return warpOf(anchors, ({ x, y }) => ({ x: (x * map.width) / WIDTH, y: (y * map.height) / HEIGHT }));
  }

  /** Of a city, or of a tribe's camp by its colour. */
  at(id: string): Footprint {
    return this.places.value.get(id) ?? { x: 0, y: 0, ...this.spec.room };
  }

  /** The line from one city to another: whole, or in two pieces if it leaves by one edge and comes in by the other. */
  line(from: string, to: string): [Point, Point][] {
    const [a, b, { width, height }] = [this.at(from), this.at(to), this.extent];
    const { crossings } = this.spec;
    if (!crossings || Math.abs(a.x - b.x) < width * 0.7) return [[a, b]];
    const [exit, entry] = a.x < b.x ? [0, width] : [width, 0];
    const crossing = crossings[from] ?? crossings[to];
    // On the compact map a long way to the edge would run behind other cities.
    const slant = Math.sign(b.y - a.y) * Math.min(Math.abs(b.y - a.y) / 12, 20);
    const y = crossing ? crossing * height : a.y;
    return [
      [a, { x: exit, y: this.compact ? a.y + slant : y }],
      [{ x: entry, y: this.compact ? b.y - slant : y }, b],
    ];
  }
}

export const outline = (pieces: [Point, Point][]) => pieces.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("");
