// Builds the page into the Python package. The result is committed, so that players need no Node.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";
import { credits, ESBUILD_OPTIONS, generateSources, rulesFiles } from "./page.js";

const OUT = "../src/vallum/server/static";

await generateSources();
rmSync(OUT, { recursive: true, force: true });
await build({
  ...ESBUILD_OPTIONS,
  entryPoints: { page: "src/main.tsx", style: "src/style.css" },
  outdir: OUT,
  assetNames: "[name]",
  define: { SITE_FILES: "{}" },
});
cpSync("public", OUT, { recursive: true });
for (const [name, text] of [...rulesFiles(), ["credits.txt", credits()]]) {
  mkdirSync(dirname(`${OUT}/${name}`), { recursive: true });
  writeFileSync(`${OUT}/${name}`, text);
}
