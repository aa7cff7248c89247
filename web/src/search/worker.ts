/** A worker that runs one search at a time. It keeps nothing that matters, so it is stopped by ending it. */
import { instantiate } from "./module";

export interface SearchRequest {
  game: string;
  module: WebAssembly.Module;
  state: Uint8Array;
  workspace: Uint8Array;
}

export interface SearchResult {
  move: bigint;
  workspace: Uint8Array;
}

let latest: { game: string; think: ReturnType<typeof instantiate> } | undefined;

self.onmessage = ({ data: { game, module, state, workspace } }: MessageEvent<SearchRequest>) => {
  if (latest?.game !== game) latest = { game, think: instantiate(module) };
  const result: SearchResult = { move: latest.think(state, workspace), workspace };
  self.postMessage(result, { transfer: [workspace.buffer] });
};
