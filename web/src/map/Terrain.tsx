import coastlines from "../../generated/coastlines.json";
import { DrawnEmblem } from "../ui/art";
import { say } from "../words";
import { mediterranean, world } from "./projections";

export type Region = "world" | "mediterranean";

/** Each coastline once, for the map and every card to use. */
export function Coastlines() {
  return (
    <svg class="definitions" aria-hidden="true">
      <defs>
        <path id="world" d={coastlines.world} transform="scale(0.5)" />
        <path id="mediterranean" d={coastlines.mediterranean} transform="scale(0.5)" />
      </defs>
    </svg>
  );
}

const steps = (from: number, to: number, step: number) =>
  Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);

const GRATICULE = [
  ...steps(-180, 180, 15).map((lon) => `M${world(0, lon)[0]} -600V1200`),
  ...steps(-60, 80, 10).map((lat) => `M-600 ${world(lat, 0)[1]}H1700`),
].join("");

function Sea({ name, lat, lon, turn = 0 }: { name: string; lat: number; lon: number; turn?: number }) {
  return (
    <text class="sea-name" transform={`translate(${mediterranean(lat, lon)}) rotate(${turn})`}>
      {name}
    </text>
  );
}

export function Terrain({ region }: { region: Region }) {
  if (region === "world") {
    return (
      <g class="terrain world">
        <path class="graticule" d={GRATICULE} />
        <use class="shallows" href="#world" />
        <use class="land" href="#world" />
      </g>
    );
  }
  return (
    <g class="terrain mediterranean">
      <use class="shallows far" href="#mediterranean" />
      <use class="shallows" href="#mediterranean" />
      <use class="land" href="#mediterranean" />
      <Sea name={say.seas.atlantic} lat={46.3} lon={-5.6} turn={-38} />
      <Sea name={say.seas.mediterranean} lat={34.7} lon={19} />
      <g class="compass">
        <DrawnEmblem of="compass" size={54} x={54} y={178} />
      </g>
    </g>
  );
}

/** A window on part of a map, as a picture. */
export function Vignette({ region, box, kind }: { region: Region; box: string; kind: string }) {
  return (
    <svg class={`terrain ${region} ${kind}`} viewBox={box} preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <use class="land" href={`#${region}`} />
    </svg>
  );
}
