// Builds the static site around the parts that scripts/site/build.py has made. Usage: node tools/site.js PARTS OUT
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { build, transform } from "esbuild";
import { version as pyodideVersion } from "pyodide";
import { icons } from "./icons.js";
import { credits, ESBUILD_OPTIONS, generateSources, rulesFiles } from "./page.js";

const [PARTS, OUT] = process.argv.slice(2);
// In order, since a script can name only the files that were made before it.
const SCRIPTS = {
  "search.worker.js": "src/search/worker.ts",
  "service.worker.js": "src/worker/main.ts",
  "page.js": "src/site/main.ts",
};
const isForLater = (name) => /^(numpy|search|rules|facts|icon-|apple-|credits)/.test(name);

const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);
const read = (path) => readFileSync(path, "utf8");

/** By name: where each file of files/ is, and its size. */
const files = {};
/** What the service worker keeps. */
const kept = [];

function write(name, path, content, isFixed) {
  writeFileSync(`${OUT}/${path}`, content);
  kept.push({ path, digest: sha256(content, "base64"), isFixed, isForLater: isForLater(name) });
}

/** Its address follows from its content, so no two versions of the site can mean different things by it. */
function add(name, content, extension = extname(name)) {
  const stem = name.slice(0, -extname(name).length).replaceAll("/", "-");
  const file = `${stem}-${sha256(content, "hex").slice(0, 12)}${extension}`;
  files[name] = { file, size: Buffer.byteLength(content) };
  write(name, `files/${file}`, content, true);
}

async function bundle(entry, options) {
  const define = { SITE_FILES: JSON.stringify(files) };
  const all = { ...ESBUILD_OPTIONS, entryPoints: [entry], outdir: "files", write: false, define, ...options };
  return (await build(all)).outputFiles;
}

await generateSources();
rmSync(OUT, { recursive: true, force: true });
mkdirSync(`${OUT}/files`, { recursive: true });

// Not as .gz, which some hosts would have the browser unpack, and others not.
for (const part of readdirSync(PARTS, { recursive: true }).sort())
  if (part.endsWith(".gz")) add(part.slice(0, -3).replaceAll("\\", "/"), readFileSync(`${PARTS}/${part}`), ".bin");
for (const [name, text] of rulesFiles()) add(name, text);
for (const [name, entry] of Object.entries(SCRIPTS))
  add(name, (await bundle(entry, { external: ["node:*", "ws"] }))[0].contents);
for (const { path, contents } of await bundle("src/style.css", { assetNames: "[name]-[hash]" })) {
  if (path.endsWith(".css")) add("style.css", contents);
  else write(basename(path), `files/${basename(path)}`, contents, true);
}

const runtime = read("site/credits.txt").replaceAll("{{pyodide}}", pyodideVersion);
const licences = [credits(), `== Vallum ==\n\n${read("../LICENSE")}`, runtime, read(`${PARTS}/licences.txt`)];
for (const [name, content] of [
  ...(await icons()),
  ["manifest.webmanifest", read("site/manifest.webmanifest")],
  ["credits.txt", `\ufeff${licences.join("\n")}`], // the mark says UTF-8 where a host does not
])
  write(name, name, content, false);

const start = (await transform(read("site/start.js"), { minify: true, target: "es5" })).code.trim();
const version = sha256(JSON.stringify([kept, start, read("site/index.html")]), "hex").slice(0, 12);
const fields = { version, start, startDigest: sha256(start, "base64") };
const page = read("site/index.html").replace(/{{(.+?)}}/g, (_, name) => fields[name] ?? `files/${files[name].file}`);
writeFileSync(`${OUT}/index.html`, page);

const define = { RELEASE: JSON.stringify({ version, page, files: kept }) };
writeFileSync(`${OUT}/sw.js`, (await bundle("src/site/serviceWorker.ts", { format: "iife", define }))[0].contents);
console.log(`Built version ${version} of the site in ${OUT}`);
