// Builds the page into the Python package. The result is committed, so that players need no Node.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { coastlines } from "./coastlines.js";
import { emblems } from "./emblems.js";

const OUT = "../src/vallum/server/static";
const BUNDLED = [
  "preact",
  "@preact/signals",
  "lucide-preact",
  "@fontsource/cinzel",
  "@fontsource/atkinson-hyperlegible",
];

mkdirSync("generated", { recursive: true });
writeFileSync("generated/coastlines.json", JSON.stringify(coastlines()));
writeFileSync("generated/emblems.json", JSON.stringify(emblems()));

rmSync(OUT, { recursive: true, force: true });
await build({
  entryPoints: { page: "src/main.tsx", style: "src/styles/index.css" },
  outdir: OUT,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  legalComments: "none",
  logLevel: "warning",
});
cpSync("public", OUT, { recursive: true });

const licences = BUNDLED.map((name) => `== ${name} ==\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync(`${OUT}/credits.txt`, [readFileSync("public/credits.txt", "utf8"), ...licences].join("\n"));
