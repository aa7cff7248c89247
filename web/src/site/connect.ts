/** Starts the service's worker, and answers for it what the home page needs at once. */
import { setTransport } from "../api/client";
import type { Reach } from "../api/types";
import { workerTransport } from "../api/workerTransport";
import { DownloadError, fetchFile, fileUrl } from "../browser/files";
import { type Failure, failure, isStarting, progress, type RuntimeNews } from "../browser/site";
import { language } from "../words";
import { fetchTheRest, keepForOffline, loadAfresh } from "./offline";

const REACH: Reach = { host: true, shared: null, door: false, bots: [] };

/** Only an interrupted download can go on from where it was. */
function fail(kind: Failure, resume: () => void = loadAfresh) {
  const retry = () => {
    if (kind !== "interrupted") return loadAfresh();
    failure.value = null;
    resume();
  };
  failure.value = { kind, retry };
}

async function fetchFacts(): Promise<Uint8Array<ArrayBuffer>> {
  for (;;) {
    try {
      return await fetchFile(`facts/${language}.json`);
    } catch (problem) {
      const kind = problem instanceof DownloadError && problem.isGone ? "gone" : "interrupted";
      await new Promise<void>((resume) => fail(kind, resume));
    }
  }
}

function startWorker(): Worker {
  const worker = new Worker(fileUrl("service.worker.js"), { type: "module" });
  worker.addEventListener("message", (event) => {
    const news: RuntimeNews | undefined = event.data?.runtime;
    if (!news) return;
    event.stopImmediatePropagation();
    if ("progress" in news) progress.value = news.progress;
    else if ("failure" in news) fail(news.failure, () => worker.postMessage("download"));
  });
  // An error has no message if the worker's own script could not be fetched.
  worker.addEventListener("error", ({ message }) => isStarting.value && fail(message ? "crashed" : "interrupted"));
  return worker;
}

isStarting.value = true;
const facts = fetchFacts();
const worker = startWorker();
const service = workerTransport(worker);
// The home page comes first, so Python's files must not share a slow connection with it.
facts.then(() => {
  document.getElementById("before-page")?.remove();
  worker.postMessage("download");
});

setTransport({
  ...service,
  async fetch(path, init) {
    if (path === "games") return new Response(await facts);
    if (path === "server") return Response.json(REACH);
    if (/\/(moves|hints)\b/.test(path)) fetchTheRest();
    return service.fetch(path, init);
  },
});

service.fetch("server", {}).then(({ status }) => {
  if (status >= 500) fail("crashed");
  else isStarting.value = false;
  keepForOffline();
});

addEventListener("online", () => failure.value?.kind === "interrupted" && failure.value.retry());
