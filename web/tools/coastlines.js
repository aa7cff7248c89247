// Natural Earth's land, projected onto each board and thinned to what a screen can show.
import { readFileSync } from "node:fs";
import { geoPath, geoProjection } from "d3-geo";
import { feature } from "topojson-client";
import { mediterranean, world } from "../src/ui/map/projections.js";

const DEGREES = 180 / Math.PI;

function thinned(ring, step) {
  const kept = [ring[0]];
  for (const point of ring) {
    const [x, y] = kept.at(-1);
    if (Math.hypot(point[0] - x, point[1] - y) >= step) kept.push(point);
  }
  return kept;
}

function trace(source, project, extent, step) {
  const atlas = JSON.parse(readFileSync(`node_modules/world-atlas/${source}.json`, "utf8"));
  const projection = geoProjection((lon, lat) => {
    const [x, y] = project(lat * DEGREES, lon * DEGREES);
    return [x, -y];
  });
  projection.scale(1).translate(project(0, 0)).clipExtent(extent);
  const rings = [];
  const pen = { moveTo: (x, y) => rings.push([[x, y]]), lineTo: (x, y) => rings.at(-1).push([x, y]), closePath() {} };
  geoPath(projection, pen)(feature(atlas, atlas.objects.land));
  // Halves of a unit, written as whole numbers; the page scales them back.
  const whole = rings.map((ring) => thinned(ring, step).map((point) => point.map((value) => Math.round(2 * value))));
  const relative = (ring) => ring.slice(1).map(([x, y], before) => `${x - ring[before][0]} ${y - ring[before][1]}`);
  const drawn = whole.filter((ring) => ring.length > 4);
  return drawn.map((ring) => `M${ring[0].join(" ")}l${relative(ring).join(" ").replaceAll(" -", "-")}z`).join("");
}

export function coastlines() {
  return {
    world: trace(
      "land-50m",
      world,
      [
        [-400, -250],
        [1500, 700],
      ],
      2,
    ),
    mediterranean: trace(
      "land-50m",
      mediterranean,
      [
        [-500, -450],
        [1600, 1100],
      ],
      1.6,
    ),
  };
}
