/** What `vallum/browser/thinking.py` needs of JavaScript: the files of a game's search, and workers to run it in. */
import { fetchFile, fileUrl } from "../browser/files";
import type { SearchRequest, SearchResult } from "./worker";

/** A `memoryview` of Python's. */
interface PythonBytes {
  getBuffer(type: "u8"): { data: Uint8Array; release(): void };
}

/** Into `spare` if that fits, as making a new buffer for a workspace takes longer than most searches. */
function copyOf(bytes: PythonBytes, spare?: Uint8Array): Uint8Array {
  const view = bytes.getBuffer("u8");
  const copy = spare?.length === view.data.length ? spare : new Uint8Array(view.data.length);
  copy.set(view.data);
  view.release();
  return copy;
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
  const idle: { worker: Worker; spare?: Uint8Array }[] = [];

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

    /** Of a game that is loaded. `close` must follow. It ends the worker if that has not finished. */
    search(game: string, state: PythonBytes, workspace: PythonBytes) {
      const { worker, spare } = idle.pop() ?? { worker: new Worker(fileUrl("search.worker.js"), { type: "module" }) };
      let result: SearchResult | undefined;
      const finished = new Promise<SearchResult>((resolve, reject) => {
        worker.onmessage = ({ data }) => {
          result = data;
          resolve(data);
        };
        worker.onerror = (event) => {
          event.preventDefault();
          // An error has no message if the worker's own script could not be fetched.
          reject(Object.assign(new Error(event.message), { name: event.message ? "Error" : "NetworkError" }));
        };
        const module = modules.get(game) as WebAssembly.Module;
        const request: SearchRequest = { game, module, state: copyOf(state), workspace: copyOf(workspace, spare) };
        worker.postMessage(request, [request.workspace.buffer]);
      });
      return {
        finished,
        close() {
          if (result) idle.push({ worker, spare: result.workspace });
          else worker.terminate();
        },
      };
    },
  };
}
