/** When the map is zoomed in, the pawns and the endangered cities beyond its edges are marked on those edges. */

import { DrawnBurst, DrawnPawn } from "../../../ui/art";
import type { View } from "../../../ui/map/layout";
import { useDisplay } from "../display";
import { contentsOf, DrawnCubes, type Pieces } from "./CityArt";

const INSET_PIXELS = 22;

export function OffScreenMarkers({ view, pieces }: { view: View; pieces: Pieces }) {
  const { facts, geography } = useDisplay();
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
  const inset = INSET_PIXELS / view.scale;
  return Object.keys(facts.cities).map((city) => {
    const [at, contents] = [geography.at(city), contentsOf(pieces, city)];
    const [dx, dy, colour] = [at.x - middle.x, at.y - middle.y, contents.endangeredBy];
    const seen = Math.abs(dx) < view.width / 2 && Math.abs(dy) < view.height / 2;
    if (seen || (!colour && !contents.pawns.length)) return null;
    const part = Math.min((view.width / 2 - inset) / Math.abs(dx), (view.height / 2 - inset) / Math.abs(dy));
    return (
      <g
        key={city}
        class="out-of-sight"
        data-beyond={city}
        transform={`translate(${middle.x + dx * part} ${middle.y + dy * part}) scale(${1 / view.scale})`}
      >
        <path class="pointer" d="M12-8L22 0L12 8z" transform={`rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`} />
        {colour ? <DrawnBurst radius={17} y={0} /> : <circle r="14" />}
        {colour && (
          <g transform="translate(0 8) scale(0.58)">
            <DrawnCubes kind="heap" colour={colour} count={contents.cubes[colour] ?? 0} />
          </g>
        )}
        {contents.pawns.map((seat, rank, { length }) => (
          <g key={seat} transform={`translate(${(rank - (length - 1) / 2) * 9} 0) scale(0.8)`}>
            <DrawnPawn role={pieces.seats[seat]?.role ?? ""} number={seat + 1} />
          </g>
        ))}
      </g>
    );
  });
}
