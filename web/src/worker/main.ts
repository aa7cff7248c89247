/** The service's worker. It hands the page's requests to `vallum.browser.worker`. */
import type { FromWorker, ToWorker } from "../api/workerMessages";
import { searchHost } from "../search/host";
import { ItemStore } from "./itemStore";
import { loadRuntime } from "./runtime";

/** What Python may call. */
interface Host {
  items: ItemStore;
  search: ReturnType<typeof searchHost>;
}

interface Service {
  begin(
    number: number,
    method: string,
    address: string,
    language: string,
    body: Uint8Array,
  ): Promise<string | undefined>;
  stop(number: number): void;
}

const tell = (message: FromWorker) => postMessage(message);
const runtime = loadRuntime();
/** The requests that the page still waits for. */
const wanted = new Set<number>();
let items: ItemStore;
let service: Promise<Service>;

async function start(): Promise<Service> {
  const { pyodide, load } = await runtime;
  const host: Host = { items, search: searchHost(load) };
  return pyodide.pyimport("vallum.browser.worker").start(host);
}

async function answer({ number, method, address, language, body }: ToWorker & { kind: "request" }) {
  wanted.add(number);
  try {
    const [started, bytes] = await Promise.all([service, body.arrayBuffer()]);
    const written =
      wanted.has(number) && (await started.begin(number, method, address, language, new Uint8Array(bytes)));
    if (!written) return;
    const end = written.indexOf("\n");
    tell({ kind: "answer", number, init: JSON.parse(written.slice(0, end)), body: written.slice(end + 1) });
  } catch (problem) {
    console.error(problem);
    tell({ kind: "fault", number });
  } finally {
    wanted.delete(number);
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    items = new ItemStore(data.storeName, tell);
    service = start();
  }
  if (data.kind === "request") answer(data);
  if (data.kind === "stop" && wanted.delete(data.number)) service.then((started) => started.stop(data.number));
  if (data.kind === "stop-storing") items.isInUse = false;
});
