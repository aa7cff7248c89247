/** The page's side of the service worker: keeping the site for use offline, hearing of updates, and installing. */
import { hasUpdate, install, worksOffline } from "../browser/site";

/** How long the rest of the site waits for a first move, with which it should not compete for the connection. */
const REST_AFTER = 15_000;
const CHECK_EVERY = 3_600_000;

// There is none over plain HTTP, nor in some private windows.
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
let wantsAll = false;

function report() {
  workers?.controller?.postMessage({ version: document.documentElement.dataset.version, wantsAll });
}

async function check() {
  if (document.hidden) return;
  report();
  // Offline this fails, and is tried again later.
  await workers
    ?.register("sw.js", { updateViaCache: "none" })
    .then((registration) => registration.update())
    .catch(() => {});
}

/** After a failure, which a newer version may mend. */
export async function loadAfresh() {
  const registration = await workers?.getRegistration().catch(() => null);
  await registration?.update().catch(() => {});
  location.reload();
}

export function fetchTheRest() {
  if (wantsAll) return;
  wantsAll = true;
  report();
}

export function keepForOffline() {
  if (!workers) return;
  workers.onmessage = ({ data }) => {
    if (data === "update") hasUpdate.value = true;
    if (data === "complete") worksOffline.value = true;
  };
  workers.addEventListener("controllerchange", report);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => (document.hidden ? fetchTheRest() : check()));
  addEventListener("pagehide", fetchTheRest);
  setInterval(check, CHECK_EVERY);
  if (workers.controller) fetchTheRest();
  else setTimeout(fetchTheRest, REST_AFTER);
  check();
}

addEventListener("beforeinstallprompt", (event) => {
  install.value = () => {
    install.value = null;
    (event as Event & { prompt(): void }).prompt();
  };
});

addEventListener("appinstalled", () => {
  install.value = null;
  fetchTheRest();
});
