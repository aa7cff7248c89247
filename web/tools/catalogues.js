// Holds every language to the keys of the English, and each message to its arguments. Types miss the open tables.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { build } from "esbuild";

export const LANGUAGES = readdirSync("src/words").filter((name) => !name.includes("."));

async function wordsOf(language) {
  const entryPoints = [`src/words/${language}/index.ts`];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`))[language];
}

function shape(words) {
  if (typeof words === "function") return `${words.length} arguments`;
  if (typeof words === "string") return "text";
  return Object.fromEntries(Object.entries(words).map(([key, value]) => [key, shape(value)]));
}

export async function checkCatalogues() {
  const english = shape(await wordsOf("en"));
  for (const language of LANGUAGES) assert.deepEqual(shape(await wordsOf(language)), english);
}
