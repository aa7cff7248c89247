import { DrawnShape } from "../../ui/art";
import type { SiteProps } from "../pandemic-family/spec";

const RADIUS = 6.5;

/** A ring around the colour's shape. Under pieces it lies flat and empty, so that it is not counted as one of them. */
export function Site({ colours: [colour = ""], lit, occupied }: SiteProps) {
  return (
    <g transform={occupied ? "translate(0 0.5) scale(1.5 0.66)" : undefined}>
      {lit && <circle class="halo" r={RADIUS + 3.8} />}
      <circle class="site" r={RADIUS} />
      {!occupied && <DrawnShape colour={colour} size={5.5} />}
    </g>
  );
}

export function Station() {
  return (
    <g class="base">
      <path d="M-9 0v-12h-1.5L0-23l10.5 11H9V0z" />
      <path class="cross" d="M0-14v11M-5.5-8.5h11" />
    </g>
  );
}
