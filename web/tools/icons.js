// The installed app's icons, drawn from public/icon.svg.
import { readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

/** Each file's name and bytes. */
export async function icons() {
  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const rounded = readFileSync("public/icon.svg", "utf8");
  const [, background] = /<rect[^>]* fill="([^"]+)"/.exec(rounded);
  // A phone cuts its own shape out of these, so they are filled to the edges and have a margin.
  const square = (margin) =>
    rounded.replace(/viewBox="[^"]+"/, `viewBox="${-margin} ${-margin} ${32 + 2 * margin} ${32 + 2 * margin}"`);
  const png = (svg, value, options) => new Resvg(svg, { fitTo: { mode: "width", value }, ...options }).render().asPng();
  return [
    ["icon.svg", rounded],
    ["icon-192.png", png(rounded, 192)],
    ["icon-512.png", png(rounded, 512)],
    ["icon-maskable.png", png(square(5), 512, { background })],
    ["apple-touch-icon.png", png(square(2), 180, { background })],
  ];
}
