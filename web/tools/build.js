// Builds the page into the Python package. The result is committed, so that players need no Node.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { checkCatalogues, LANGUAGES } from "./catalogues.js";
import { coastlines } from "./coastlines.js";
import { emblems } from "./emblems.js";
import { GAMES, reference } from "./rules.js";

const OUT = "../src/vallum/server/static";
const BUNDLED = [
  "preact",
  "@preact/signals",
  "lucide-preact",
  "@fontsource/cinzel",
  "@fontsource/atkinson-hyperlegible",
];

await checkCatalogues();
mkdirSync("generated", { recursive: true });
writeFileSync("generated/coastlines.json", JSON.stringify(coastlines()));
writeFileSync("generated/emblems.json", JSON.stringify(emblems()));

rmSync(OUT, { recursive: true, force: true });
await build({
  entryPoints: { page: "src/main.tsx", style: "src/style.css" },
  outdir: OUT,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  charset: "utf8",
  legalComments: "none",
  logLevel: "warning",
});
cpSync("public", OUT, { recursive: true });
for (const language of LANGUAGES) {
  mkdirSync(`${OUT}/rules/${language}`, { recursive: true });
  for (const game of GAMES)
    writeFileSync(`${OUT}/rules/${language}/${game}.json`, JSON.stringify(reference(language, game)));
}

const licences = BUNDLED.map((name) => `== ${name} ==\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync(`${OUT}/credits.txt`, [readFileSync("public/credits.txt", "utf8"), ...licences].join("\n"));
