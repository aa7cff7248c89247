/** A city with its pieces: pawns above, base and legions to the left, cubes to the right, its name below. */
import type { Point } from "../map/layout";
import type { Counts } from "../types";
import { DrawnEmblem, DrawnPawn, DrawnShape, DrawnShield } from "../ui/art";
import { percent } from "../words";
import { useAtlas } from "./atlas";
import { labelWidth, PORT_WIDTH, SHAPE_WIDTH } from "./geography";

const FULL = 3;
const FAINT_CHANCE = 0.05;
const CUBE = 11;
const LARGE_CUBE = 13.4;
const HEAPS = [["21 0"], ["21 0", "35 0"], ["21 5", "35 5", "28 -8.5"]];
const PAWN_PITCH = 13.5;
const ODDS_WIDTH = 27;
const TOP_ROW = -21;

const FORT = "M-8 9V-9h3.5v3h2.75v-3h3.5v3H4.5v-3H8V9H2.5V4a2.5 2.5 0 0 0-5 0v5z";
const STATION = "M-9 9V-2L0-10 9-2V9z";

/** Cube by cube for one or two colours; with more, a numbered token for each. */
function Cubes({ cubes, arriving }: { cubes: Counts; arriving?: string }) {
  const colours = Object.entries(cubes).filter(([, count]) => count > 0);
  if (colours.length > 2) {
    return colours.map(([colour, count], place) => (
      <g
        key={colour + count}
        class={`cube piece tally ${colour}`}
        transform={`translate(${19 + Math.floor(place / 2) * 11.4} ${place % 2 ? 5.8 : -5.8})`}
      >
        <DrawnShape colour={colour} size={CUBE} />
        <text y={colour === "yellow" || colour === "orange" ? 3.8 : 2.9}>{count}</text>
      </g>
    ));
  }
  const alone = colours.length === 1;
  const spot = (cube: number, row: number, count: number) =>
    alone ? HEAPS[count - 1]?.[cube] : `${19 + cube * 11.2} ${(row - 0.5) * 11.6}`;
  return colours.flatMap(([colour, count], row) =>
    Array.from({ length: count }, (_, cube) => (
      <g key={colour + cube} transform={`translate(${spot(cube, row, count)})`}>
        <g class={`cube piece ${colour === arriving && cube === count - 1 ? "arriving" : ""}`}>
          <DrawnShape colour={colour} size={alone ? LARGE_CUBE : CUBE} />
        </g>
      </g>
    )),
  );
}

/** In Fall of Rome, an anchor marks a port, and the city's colours follow its name. */
function Nameplate({ name, port, colours }: { name: string; port?: boolean; colours: string[] }) {
  const half = labelWidth(name) / 2;
  const x = ((port ? PORT_WIDTH : 0) - (colours.length ? colours.length * SHAPE_WIDTH + 3 : 0)) / 2;
  return (
    <>
      {port && (
        <g class="port">
          <circle cx={x - half - 7.5} cy="19" r="6" />
          <DrawnEmblem of="port" size={10} x={x - half - 7.5} y={19} />
        </g>
      )}
      <text class="label piece" x={x} y="23">
        {name}
      </text>
      {colours.map((colour, place) => (
        <DrawnShape key={colour} colour={colour} size={8.5} x={x + half + 8 + place * SHAPE_WIDTH} y={19} />
      ))}
    </>
  );
}

interface Props {
  id: string;
  cubes: Counts;
  legions: number;
  base: boolean;
  lit?: { cost?: number };
  arriving?: string;
  /** For the odds layer, whose tag stands beside the pawns. */
  chance?: number;
  endangered?: boolean;
  pawns?: number;
}

export function CityArt({ id, cubes, legions, base, lit, arriving, chance, endangered, pawns = 0 }: Props) {
  const { facts, geography } = useAtlas();
  const { name = id, colours = [], port } = facts.cities[id] ?? {};
  const roman = geography.region === "mediterranean";
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus
    <g aria-hidden="true">
      {Object.values(cubes).includes(FULL) && <circle class="full" r="24" />}
      {endangered && <circle class="danger" r="18" />}
      {lit && <circle class="halo" r="13.5" />}
      <circle class={`site ${id}`} r="9.5" />
      {lit?.cost !== undefined ? (
        <text class="cost" y="4.4">
          {lit.cost}
        </text>
      ) : roman ? (
        <circle class="town" r="3" />
      ) : (
        <g class="suit">
          <DrawnShape colour={colours[0] ?? ""} size={8} />
        </g>
      )}
      {base && (
        <g class="base piece" transform="translate(-22.5 0)">
          <path d={roman ? FORT : STATION} />
          {!roman && <path class="cross" d="M0-3v9M-4.5 1.5h9" />}
        </g>
      )}
      {legions > 0 && (
        <g class="piece" transform={`translate(${base ? -39 : -22} 0)`}>
          <DrawnShield>{legions}</DrawnShield>
        </g>
      )}
      <Cubes cubes={cubes} arriving={arriving} />
      <Nameplate name={name} port={port} colours={roman ? colours : []} />
      {chance ? (
        <g
          class={`odds-tag piece ${endangered ? "dangerous" : chance < FAINT_CHANCE ? "faint" : ""}`}
          transform={`translate(${(pawns * PAWN_PITCH) / 2} ${TOP_ROW})`}
        >
          <rect x={-ODDS_WIDTH / 2 + 0.5} y="-6.5" width={ODDS_WIDTH - 1} height="13" rx="4" />
          <text y="3.4">{percent(chance)}</text>
        </g>
      ) : null}
    </g>
  );
}

export const place = ({ x, y }: Point) => `translate(${x}px, ${y}px)`;

interface PawnsProps {
  seats: { role: string; city: string | null }[];
  moving?: number;
  /** The cities that have an odds tag. */
  tagged?: Counts;
}

export function Pawns({ seats, moving, tagged }: PawnsProps) {
  const { geography } = useAtlas();
  return seats.map(({ role, city }, index) => {
    if (!city) return null;
    const together = seats.filter((seat) => seat.city === city);
    const rank = seats.slice(0, index).filter((seat) => seat.city === city).length;
    const shift = (rank - (together.length - 1) / 2) * PAWN_PITCH - (tagged?.[city] ? ODDS_WIDTH / 2 : 0);
    const { x, y } = geography.at(city);
    return (
      <g
        key={index}
        class={`standing piece ${index === moving ? "moving" : ""}`}
        style={{ transform: place({ x: x + shift, y: y + TOP_ROW }) }}
      >
        <DrawnPawn role={role} number={index + 1} />
      </g>
    );
  });
}
