import { useMemo } from "preact/hooks";
import coastlines from "../../../generated/coastlines.json";
import { say } from "../../words";
import { DrawnEmblem } from "../art";
import { mediterranean, world } from "./projections";
import { type Warp, warpCoastline } from "./warp";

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

/** The lines of a sea chart, fanning out from its compass roses. */
const RHUMBS = [
  [54, 178],
  [640, 600],
]
  .flatMap(([x, y]) =>
    steps(0, 337.5, 22.5)
      .map((degrees) => (degrees * Math.PI) / 180)
      .map((angle) => `M${x} ${y}l${1500 * Math.cos(angle)} ${1500 * Math.sin(angle)}`),
  )
  .join("");

/** The latitude, longitude and slant of each name on the old map. */
const LETTERING = {
  atlantic: [46.3, -5.6, -38],
  mediterranean: [34.7, 19, 0],
  hispania: [41.3, -5.5, 0],
  germania: [52.2, 20.6, 0],
  sarmatia: [49.2, 34.8, 0],
  africa: [34.5, 5.5, 0],
  asia: [38.6, 33.5, 0],
} as const;

const SEAS = ["atlantic", "mediterranean"];

function Lettering() {
  return Object.entries(LETTERING).map(([name, [lat, lon, slant]]) => (
    <text
      key={name}
      class={SEAS.includes(name) ? "sea-name" : "land-name"}
      transform={`translate(${mediterranean(lat, lon)}) rotate(${slant})`}
    >
      {say.lettering[name]}
    </text>
  ));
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
      <path class="rhumbs" d={RHUMBS} />
      <use class="shallows far" href="#mediterranean" />
      <use class="shallows" href="#mediterranean" />
      <use class="land" href="#mediterranean" />
      <Lettering />
      <g class="compass">
        <DrawnEmblem of="compass" size={54} x={54} y={178} />
      </g>
    </g>
  );
}

/** The same lands, bent and then widened. There is no room on them for lettering. */
export function WarpedTerrain({ region, warp, stretch }: { region: Region; warp: Warp; stretch: number }) {
  const coastline = useMemo(() => warpCoastline(coastlines[region], warp), [region, warp]);
  return (
    <g class={`terrain warped ${region}`}>
      {region === "world" ? <path class="graticule" d={GRATICULE} /> : <path class="rhumbs" d={RHUMBS} />}
      <g transform={`scale(${stretch / 2} 0.5)`}>
        <path class="shallows" d={coastline} />
        <path class="land" d={coastline} />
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
