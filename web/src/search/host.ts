/** What `vallum/browser/thinking.py` needs of JavaScript: the files of a game's search, and workers to run it in. */
import { fetchFile, fileUrl } from "../browser/files";
import type { SearchRequest, SearchResult } from "./worker";

/** A `memoryview` of Python's. */
interface PythonBytes {
  toJs(): Uint8Array;
}

/** Calls `load` once for each name, or again after it has failed. */
function once<T>(load: (name: string) => Promise<T>): (name: string) => Promise<T> {
  const begun = new Map<string, Promise<T>>();
  return (name) => {
    const loading = begun.get(name) ?? load(name);
    begun.set(name, loading);
    loading.catch(() => begun.delete(name));
    return loading;
  };
}

export function searchHost(loadPackage: (name: "numpy") => Promise<unknown>) {
  const modules = new Map<string, WebAssembly.Module>();
  const idle: Worker[] = [];

  return {
    /** Compiles the game's module, and gives its weights. */
    loadGame: once(async (game) => {
      const [code, weights] = await Promise.all([
        fetchFile(`search/${game}.wasm`),
        fetchFile(`search/${game}.weights`),
      ]);
      modules.set(game, await WebAssembly.compile(code));
      return weights;
    }),

    loadNumpy: () => loadPackage("numpy"),

    /** Of a game that is loaded. `stop` ends its worker, unless it has finished. */
    search(game: string, state: PythonBytes, workspace: PythonBytes) {
      const worker = idle.pop() ?? new Worker(fileUrl("search.worker.js"), { type: "module" });
      let isDone = false;
      const finished = new Promise<SearchResult>((resolve, reject) => {
        worker.onmessage = ({ data }) => {
          isDone = true;
          idle.push(worker);
          resolve(data);
        };
        worker.onerror = (event) => {
          event.preventDefault();
          // An error has no message if the worker's own script could not be fetched.
          reject(Object.assign(new Error(event.message), { name: event.message ? "Error" : "NetworkError" }));
        };
        const module = modules.get(game) as WebAssembly.Module;
        const request: SearchRequest = { game, module, state: state.toJs(), workspace: workspace.toJs() };
        worker.postMessage(request, [request.workspace.buffer]);
      });
      return {
        finished,
        stop() {
          if (!isDone) worker.terminate();
        },
      };
    },
  };
}
