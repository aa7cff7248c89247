/** All of the board that never changes in a game: the land, the sea and the links. */
import { useMemo } from "preact/hooks";
import { Terrain, WarpedTerrain } from "../map/Terrain";
import { useAtlas } from "./atlas";
import { Links } from "./Links";

export function Backdrop() {
  const { geography } = useAtlas();
  const { region, compact, stretch } = geography;
  const warp = useMemo(() => geography.compacting(), []);
  return (
    <>
      {compact ? <WarpedTerrain region={region} warp={warp} stretch={stretch.value} /> : <Terrain region={region} />}
      <Links />
    </>
  );
}
