import { DrawnEmblem, DrawnShape } from "../../ui/art";
import type { SiteProps } from "../pandemic-family/spec";

const SHAPE = 7;
const STEP = 7.6;
const HALF_HEIGHT = 5.2;
const HALO = 2.8;

export const siteHalfWidth = (tribes: string[]) => HALF_HEIGHT + 1 + ((tribes.length - 1) * STEP) / 2;

const rounded = (x: number, y: number) => ({ x: -x, y: -y, width: 2 * x, height: 2 * y, rx: y });

/** A plinth that bears the shape of each tribe that comes here. Pieces stand on top of it, and so hide none. */
export function Site({ colours, port, lit, occupied }: SiteProps) {
  const half = siteHalfWidth(colours);
  return (
    <g transform={occupied ? `translate(0 ${HALF_HEIGHT - 0.4})` : undefined}>
      {lit && <rect class="halo" {...rounded(half + HALO, HALF_HEIGHT + HALO)} />}
      <rect class="site" {...rounded(half, HALF_HEIGHT)} />
      {colours.map((colour, place) => (
        <DrawnShape key={colour} colour={colour} size={SHAPE} x={(place - (colours.length - 1) / 2) * STEP} />
      ))}
      {port && (
        <g class="port">
          <DrawnEmblem of="port" size={10} x={-half - 8} />
        </g>
      )}
    </g>
  );
}

export function Fort() {
  return (
    <g class="base">
      <path d="M-10 0l1.5-15-1.5-2v-6h4.4v3h3.4v-3h4.4v3h3.4v-3H10v6l-1.5 2L10 0z" />
      <path class="gate" d="M-3 0v-6a3 3 0 0 1 6 0v6z" />
    </g>
  );
}
