/** A city: a small site with its name below, and its pieces standing on it. */

import type { Counts } from "../../../api/types";
import { DrawnBurst, DrawnCube, DrawnPawn, DrawnShield } from "../../../ui/art";
import type { Point } from "../../../ui/map/layout";
import { percent } from "../../../words";
import { useDisplay } from "../display";
import { type Geography, LABEL_SIZE, labelWidth } from "./geography";
import { arrange, type Contents, CUBE, MOVING_PAWN, type PlacedPiece } from "./pieces";

const FULL = 3;
const COMPACT_LABEL_SIZE = 10;
const LARGEST_PIECES = { wide: 1.3, compact: 1.08 };
/** Smaller chances are told only to whoever reads the city. */
const NOTABLE_CHANCE = { usual: 0.1, atRisk: 0.02 };

/** What is on the board, whether of a game or of a position that is being made. */
export interface Pieces {
  seats: { role: string; city: string | null }[];
  cubes: Record<string, Counts>;
  legions: Counts;
  bases: string[];
  /** Only a game has it. */
  endangered?: Record<string, string>;
  moving?: number;
}

export const contentsOf = ({ seats, cubes, legions, bases, endangered, moving }: Pieces, city: string): Contents => ({
  cubes: cubes[city] ?? {},
  legions: legions[city] ?? 0,
  base: bases.includes(city),
  endangeredBy: endangered?.[city],
  pawns: seats.flatMap((seat, index) => (seat.city === city ? [index] : [])),
  moving,
});

function piecesIn(geography: Geography, city: string, contents: Contents): PlacedPiece[] {
  const { halfWidth, above } = geography.at(city);
  const largest = LARGEST_PIECES[geography.compact ? "compact" : "wide"];
  return arrange(contents, { width: 2 * halfWidth - 2, height: above }, largest);
}

/** In the order of drawing, so that the upper cube covers the lower. */
function cubeSpots(kind: "heap" | "tower", count: number): [number, number][] {
  if (kind === "tower" || count === 1) return Array.from({ length: count }, (_, cube) => [0, -cube * CUBE.side]);
  const top: [number, number][] = count === FULL ? [[0, -1.5 * CUBE.side]] : [];
  return [[-CUBE.width / 2, 0], [CUBE.width / 2, 0], ...top];
}

export function DrawnCubes(props: { kind: "heap" | "tower"; colour: string; count: number; arriving?: boolean }) {
  const { kind, colour, count, arriving } = props;
  return cubeSpots(kind, count).map(([x, y], cube) => (
    <g key={cube} transform={`translate(${x} ${y - CUBE.height / 2})`}>
      <g class={`cube ${arriving && cube === count - 1 ? "arriving" : ""}`}>
        <DrawnCube colour={colour} plain={kind === "tower" && cube < count - 1} />
      </g>
    </g>
  ));
}

/** A name that is too long for its room is set smaller, and then narrower. */
function Nameplate({ id, name, plate }: { id: string; name: string; plate?: string }) {
  const { geography } = useDisplay();
  const { halfWidth, below } = geography.at(id);
  const [usual, room] = [geography.compact ? COMPACT_LABEL_SIZE : LABEL_SIZE, 2 * halfWidth - 3];
  const perSize = labelWidth(name) / LABEL_SIZE;
  const size = Math.max(usual - 1.2, Math.min(usual, room / perSize));
  const [width, y] = [Math.min(room, perSize * size), geography.compact ? below - 2.5 : 22.5];
  // Not `textLength`, with which Firefox paints each letter's outline over the letter before.
  const narrowing = width / (perSize * size);
  return (
    <g class={`nameplate ${plate ?? ""}`}>
      {plate && <rect x={-width / 2 - 3} y={y - usual + 0.5} width={width + 6} height={usual + 2.5} rx="3.5" />}
      <text class="label" y={y} style={{ fontSize: size }} transform={`scale(${narrowing} 1)`}>
        {name}
      </text>
    </g>
  );
}

/** What the pointer and the keyboard reach a city by. */
export function targetOf(geography: Geography, city: string) {
  const { halfWidth, above, below } = geography.at(city);
  const half = Math.min(halfWidth, 40);
  return { x: -half, y: -above, width: 2 * half, height: above + below, rx: 10 };
}

interface Props {
  id: string;
  contents: Contents;
  lit?: boolean;
  /** In the editor. */
  chosen?: boolean;
  arriving?: string;
  /** For the odds layer. */
  chance?: number;
  /** For the odds layer: whether a card that may come next would do damage here. */
  atRisk?: boolean;
}

export function CityArt({ id, contents, lit, chosen, arriving, chance = 0, atRisk }: Props) {
  const { spec, facts, geography } = useDisplay();
  const { name = id, colours = [], port } = facts.cities[id] ?? {};
  const { above } = geography.at(id);
  const oddsX = Math.max(geography.compact ? 14 : 23, spec.siteHalfWidth(colours) + 13.5);
  const full = contents.endangeredBy;
  const pieces = piecesIn(geography, id, contents);
  const here = pieces.find((piece) => piece.kind === "pawn" && piece.seat === contents.moving);
  const [radius, middle] = [above * 0.76, above * -0.3];
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus
    <g aria-hidden="true">
      {full && <DrawnBurst radius={radius} y={middle} />}
      {atRisk && <circle class="danger" r={radius + 2} cy={middle} />}
      {here && <circle class="spotlight" r={19 * here.scale} cx={here.x} cy={here.y - 14 * here.scale} />}
      <spec.Site colours={colours} port={port} lit={lit} occupied={pieces.length > 0} />
      <Nameplate id={id} name={name} plate={full ? "alarm" : here || chosen ? "here" : undefined} />
      {pieces.map((piece) => {
        const colour = "colour" in piece ? piece.colour : "";
        return (
          piece.kind !== "pawn" && (
            <g
              key={colour || piece.kind}
              class="piece"
              transform={`translate(${piece.x} ${piece.y}) scale(${piece.scale})`}
            >
              {"colour" in piece && <DrawnCubes {...piece} arriving={colour === arriving} />}
              {piece.kind === "base" && <spec.Base />}
              {piece.kind === "legions" && (
                <g transform="translate(0 -11) scale(1.08)">
                  <DrawnShield>{contents.legions}</DrawnShield>
                </g>
              )}
            </g>
          )
        );
      })}
      {chance >= NOTABLE_CHANCE[atRisk ? "atRisk" : "usual"] && (
        <g class={`odds-tag ${atRisk ? "dangerous" : ""}`} transform={`translate(${oddsX} 4)`}>
          <rect x="-13.5" y="-5.5" width="27" height="11.5" rx="5.5" />
          <text y="3.6">{percent(chance)}</text>
        </g>
      )}
    </g>
  );
}

export const place = ({ x, y }: Point) => `translate(${x}px, ${y}px)`;

/** Pawns are drawn apart from their cities, so that each can slide to the next. */
export function Pawns({ pieces }: { pieces: Pieces }) {
  const { geography } = useDisplay();
  return pieces.seats.map(({ role, city }, index) => {
    if (!city) return null;
    const placed = piecesIn(geography, city, contentsOf(pieces, city));
    const { x = 0, y = 0, scale = 1 } = placed.find((piece) => piece.kind === "pawn" && piece.seat === index) ?? {};
    const [at, moving] = [geography.at(city), index === pieces.moving];
    const transform = `${place({ x: at.x + x, y: at.y + y })} scale(${scale * (moving ? MOVING_PAWN : 1)})`;
    return (
      <g key={index} class={`standing ${moving ? "moving" : ""}`} style={{ transform }}>
        <g class="piece" transform="translate(0 -13.5)">
          <DrawnPawn role={role} number={index + 1} />
        </g>
      </g>
    );
  });
}
