/** All of the board that never changes in a game: the land, the sea and the links. */
import { useMemo } from "preact/hooks";
import { Terrain, WarpedTerrain } from "../../../ui/map/Terrain";
import { useDisplay } from "../display";
import { Links } from "./Links";

export function Backdrop() {
  const { geography } = useDisplay();
  const [region, map, stretch] = [geography.region, geography.compactMap.value, geography.stretch.value];
  const warp = useMemo(() => map && geography.warpTo(map), [map]);
  return (
    <>
      {warp ? <WarpedTerrain region={region} warp={warp} stretch={stretch} /> : <Terrain region={region} />}
      <Links />
    </>
  );
}
