// What the served page and the static site are both built from.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { checkCatalogues, LANGUAGES } from "./catalogues.js";
import { coastlines } from "./coastlines.js";
import { emblems } from "./emblems.js";
import { GAMES, reference } from "./rules.js";

const BUNDLED = [
  "preact",
  "@preact/signals",
  "lucide-preact",
  "@fontsource/cinzel",
  "@fontsource/atkinson-hyperlegible",
];

export const ESBUILD_OPTIONS = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  loader: { ".woff2": "file" },
  charset: "utf8",
  legalComments: "none",
  logLevel: "warning",
};

export async function generateSources() {
  await checkCatalogues();
  mkdirSync("generated", { recursive: true });
  writeFileSync("generated/coastlines.json", JSON.stringify(coastlines()));
  writeFileSync("generated/emblems.json", JSON.stringify(emblems()));
}

/** Each file's name and text. */
export const rulesFiles = () =>
  LANGUAGES.flatMap((language) =>
    GAMES.map((game) => [`rules/${language}/${game}.json`, JSON.stringify(reference(language, game))]),
  );

export function credits() {
  const licences = BUNDLED.map((name) => `== ${name} ==\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
  return [readFileSync("public/credits.txt", "utf8"), ...licences].join("\n");
}
