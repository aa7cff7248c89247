/** Starts Python in the service's worker, from the site's own files. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import { info as PYODIDE_BUILD } from "pyodide/pyodide-lock.json";
import { DownloadError, fetchFile, watchDownloads } from "../browser/files";
import type { RuntimeNews } from "../browser/site";

const FIRST_FILES = ["pyodide.asm.wasm", "pyodide.asm.mjs", "python_stdlib.zip", "libraries.pack", "vallum.pack"];

type Bytes = Uint8Array<ArrayBuffer>;

const tell = (runtime: RuntimeNews) => postMessage({ runtime });

let onDownload = () => {};
let isAsked = false;
addEventListener("message", (event) => {
  if (event.data !== "download") return;
  event.stopImmediatePropagation();
  isAsked = true;
  onDownload();
});

/** The page says when to begin, and when to try again. */
async function whenAsked() {
  if (!isAsked)
    await new Promise<void>((resolve) => {
      onDownload = resolve;
    });
  isAsked = false;
}

/** After a failure it fetches only what is missing. */
async function fetchFirstFiles(): Promise<(name: string) => Bytes> {
  const files = new Map<string, Bytes>();
  for (;;) {
    await whenAsked();
    const missing = FIRST_FILES.filter((name) => !files.has(name));
    const results = await Promise.allSettled(missing.map(async (name) => files.set(name, await fetchFile(name))));
    const problems = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
    if (!problems.length) return (name) => files.get(name) as Bytes;
    tell({ failure: problems.some((each) => each instanceof DownloadError && each.isGone) ? "gone" : "interrupted" });
  }
}

/** As scripts/site/packages.py packs them. */
function unpack({ FS }: PyodideAPI, pack: Bytes, folder: string) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  for (const [name, size] of sizes) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(offset, offset + size));
    offset += size;
  }
}

/** Pyodide fetches its own files, and only logs a failure to instantiate. So both calls are replaced while it starts. */
async function startPyodide(file: (name: string) => Bytes): Promise<PyodideAPI> {
  const script = URL.createObjectURL(new Blob([file("pyodide.asm.mjs")], { type: "text/javascript" }));
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  try {
    const createPyodideModule = (await import(script)).default;
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url) => new Response(file(String(url).replace(/.*\//, "")));
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiated = WebAssembly.instantiate(file("pyodide.asm.wasm"), imports);
        instantiated.catch(reject);
        return instantiated;
      };
      const indexURL = new URL(".", import.meta.url).href;
      const lockFileContents = JSON.stringify({ info: PYODIDE_BUILD, packages: {} });
      const env = { PYDANTIC_DISABLE_PLUGINS: "1" };
      loadPyodide({ createPyodideModule, indexURL, packageBaseUrl: indexURL, lockFileContents, env }).then(
        resolve,
        reject,
      );
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    URL.revokeObjectURL(script);
  }
}

async function startPython(): Promise<{ pyodide: PyodideAPI; folder: string }> {
  const file = await fetchFirstFiles();
  const pyodide = await startPyodide(file);
  const folder = pyodide.runPython("import sys; sys.path[-1]");
  for (const name of FIRST_FILES) if (name.endsWith(".pack")) unpack(pyodide, file(name), folder);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return { pyodide, folder };
}

/** `load` adds a package that is not needed at first. If it rejects, it can be called again. */
export async function loadRuntime(): Promise<{ pyodide: PyodideAPI; load(name: string): Promise<void> }> {
  watchDownloads((progress) => tell({ progress }));
  const { pyodide, folder } = await startPython().catch((problem) => {
    tell({ failure: "crashed" });
    throw problem;
  });
  const loading = new Map<string, Promise<void>>();
  async function add(name: string) {
    try {
      unpack(pyodide, await fetchFile(`${name}.pack`), folder);
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
    } catch (problem) {
      loading.delete(name);
      throw problem;
    }
  }
  return { pyodide, load: (name) => loading.get(name) ?? (loading.set(name, add(name)).get(name) as Promise<void>) };
}
