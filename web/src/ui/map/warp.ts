/** Bends a map so that each anchor comes near to its new place, and the land around it follows. */
import type { Point } from "./layout";

/** How far an anchor's pull reaches in each pass: first the continents move, then their coasts. */
const RADII = [220, 120, 70, 45];
const STIFFNESS = 0.25;

export type Warp = (point: Point) => Point;

export function warpOf(anchors: { from: Point; to: Point }[], first: Warp): Warp {
  return RADII.reduce((before, radius): Warp => {
    const pulls = anchors.map(({ from, to }) => ({ from, dx: to.x - before(from).x, dy: to.y - before(from).y }));
    return (point) => {
      let [x, y, total] = [0, 0, STIFFNESS];
      for (const { from, dx, dy } of pulls) {
        const weight = Math.exp(-((point.x - from.x) ** 2 + (point.y - from.y) ** 2) / radius ** 2);
        x += dx * weight;
        y += dy * weight;
        total += weight;
      }
      const at = before(point);
      return { x: at.x + x / total, y: at.y + y / total };
    };
  }, first);
}

/** A coastline is rings of relative steps, in halves of a unit. So is the result, but for its steps being absolute. */
export function warpCoastline(coastline: string, warp: Warp): string {
  return coastline.replace(/M[^z]+/g, (ring) => {
    let [x, y] = [0, 0];
    const points = [...ring.matchAll(/(-?\d+) ?(-?\d+)/g)].map(([, dx, dy]) => {
      [x, y] = [x + Number(dx), y + Number(dy)];
      const to = warp({ x: x / 2, y: y / 2 });
      return `${(2 * to.x).toFixed(1)} ${(2 * to.y).toFixed(1)}`;
    });
    return `M${points.join("L")}`;
  });
}
