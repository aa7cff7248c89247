/**
 * Keeps one version of the site for use offline.
 *
 * A new version takes over as soon as it has all its files. That does no harm to an open page: the address of a file
 * follows from its content, and an older version's cache stays until no page can need it.
 */

interface SiteFile {
  path: string;
  digest: string;
  /** Whether its address always means the same bytes. */
  isFixed: boolean;
  /** Whether a game can begin without it. */
  isForLater: boolean;
}

/** From tools/site.js. The page is in here, so that it cannot be of another version than the files. */
declare const RELEASE: { version: string; page: string; files: SiteFile[] };
declare const self: ServiceWorkerGlobalScope;

const { version, page, files } = RELEASE;
const ROOT = new URL(".", location.href).pathname;
/** Other sites on this origin have other paths. */
const OWN = `vallum:${ROOT}:`;
const CACHE = OWN + version;

const isPage = (url: string) => [ROOT, `${ROOT}index.html`].includes(new URL(url).pathname);

async function obtain({ path, digest, isFixed }: SiteFile): Promise<Response> {
  if (!isFixed) return fetch(path, { cache: "no-cache" });
  const integrity = `sha256-${digest}`;
  return (
    (await caches.match(path)) ??
    fetch(path, { integrity, cache: "force-cache" }).catch(() => fetch(path, { integrity, cache: "reload" }))
  );
}

/** What has arrived stays, so the next try goes on from there. */
async function keep(wanted: SiteFile[]) {
  const cache = await caches.open(CACHE);
  const keepOne = async (file: SiteFile) => {
    if (await cache.match(file.path)) return;
    const response = await obtain(file);
    if (!response.ok) throw new Error(`${file.path} could not be downloaded`);
    await cache.put(file.path, response);
  };
  for (const result of await Promise.allSettled(wanted.map(keepOne)))
    if (result.status === "rejected") throw result.reason;
}

/** Only for a page of this version that is the only one open, and never while a newer version is being fetched. */
async function removeOtherCaches(asker: Client) {
  const others = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== CACHE);
  const open = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = open.every(({ id, url }) => id === asker.id || !isPage(url));
  const { installing, waiting } = self.registration;
  if (isAlone && !installing && !waiting) await Promise.all(others.map((name) => caches.delete(name)));
}

/** A page says which version it is, and whether the time has come to fetch the rest. */
async function answer(asker: Client, asked: { version: string; wantsAll: boolean }) {
  if (asked.version !== version) return asker.postMessage("update");
  if (!asked.wantsAll) return;
  await keep(files);
  await removeOtherCaches(asker);
  asker.postMessage("complete");
}

async function respond(request: Request): Promise<Response> {
  const find = async () => (await (await caches.open(CACHE)).match(request.url)) ?? caches.match(request.url);
  return (await find().catch(() => null)) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  const wanted = self.registration.active ? files : files.filter(({ isForLater }) => !isForLater);
  event.waitUntil(keep(wanted).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  // After a failed download the page asks again.
  event.waitUntil(answer(event.source as Client, event.data).catch(() => {}));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (isPage(request.url))
    return event.respondWith(new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  const isOwn = pathname.startsWith(`${ROOT}files/`) || files.some(({ path }) => pathname === ROOT + path);
  if (isOwn && request.cache !== "reload") event.respondWith(respond(request));
});

export {};
