import { batch, effect } from "@preact/signals";
import { language, say } from "../words";
import { browserStore } from "./browserStore";
import type { Transport } from "./transport";
import type { FromWorker, ToWorker } from "./workerMessages";

/** Another tab's bots make a change every moment, and this tab need not follow each. */
const SETTLING_MS = 200;

/** A refused write is explained each time. A refused read is explained once. */
function noteTrouble({ trouble, isWrite, hasGames }: FromWorker & { kind: "trouble" }) {
  batch(() => {
    if (isWrite || trouble !== browserStore.trouble.value) browserStore.isExplaining.value = true;
    browserStore.trouble.value = trouble;
    browserStore.hasGames.value = hasGames;
  });
}

let hasAskedToPersist = false;

/** Some browsers put the question to the player, so it waits until there is something to keep. */
function noteStored() {
  browserStore.trouble.value = null;
  if (!hasAskedToPersist) notePersistence(navigator.storage?.persist?.());
  hasAskedToPersist = true;
}

async function notePersistence(answer?: Promise<boolean>) {
  if (await answer?.catch(() => false)) browserStore.isPersistent.value = true;
}

/** A hidden tab hears of the changes when it is shown again. */
function changeCounter(): () => void {
  let [isBehind, timer] = [false, 0];
  const count = () => {
    timer = 0;
    if (!isBehind || document.hidden) return;
    isBehind = false;
    browserStore.changesElsewhere.value++;
  };
  document.addEventListener("visibilitychange", count);
  return () => {
    isBehind = true;
    if (!timer) timer = setTimeout(count, SETTLING_MS);
  };
}

/** To the service in a worker. Sites under different paths of one origin have different stores. */
export function workerTransport(worker: Worker): Transport {
  const send = (message: ToWorker) => worker.postMessage(message);
  const waiting = new Map<number, (response: Response) => void>();
  const noteChange = changeCounter();
  let requests = 0;

  worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
    if (data.kind === "answer") waiting.get(data.number)?.(new Response(data.body, data.init));
    if (data.kind === "fault") waiting.get(data.number)?.(Response.json({ error: say.storage.fault }, { status: 500 }));
    if (data.kind === "stored") noteStored();
    if (data.kind === "trouble") noteTrouble(data);
    if (data.kind === "readable-again") browserStore.trouble.value = null;
    if (data.kind === "changed-elsewhere" || data.kind === "readable-again") noteChange();
  });
  send({ kind: "start", storeName: `vallum:${new URL(".", location.href).pathname}` });
  browserStore.isUsed = true;
  notePersistence(navigator.storage?.persisted?.());
  effect(() => {
    if (!browserStore.isOff.value) return;
    send({ kind: "stop-storing" });
    addEventListener("beforeunload", (event) => event.preventDefault());
  });

  function fetch(address: string, { method = "GET", body, signal }: RequestInit): Promise<Response> {
    const number = ++requests;
    return new Promise<Response>((resolve, reject) => {
      signal?.throwIfAborted();
      waiting.set(number, resolve);
      send({ kind: "request", number, method, address, language, body: new Blob(body ? [body as BlobPart] : []) });
      signal?.addEventListener("abort", () => {
        send({ kind: "stop", number });
        reject(signal.reason);
      });
    }).finally(() => waiting.delete(number));
  }

  return {
    fetch,
    listen(path, _hello, { onMessage }) {
      let isOpen = true;
      const unsubscribe = browserStore.changesElsewhere.subscribe(async () => {
        const message = await (await fetch(path, {})).json();
        if (isOpen) onMessage(message);
      });
      return {
        close() {
          isOpen = false;
          unsubscribe();
        },
      };
    },
  };
}
