/** The static site's files, by name, for the page and its workers. Their addresses change with their content. */

/** From tools/site.js. The served page has none. */
declare const SITE_FILES: Record<string, { file: string; size: number }>;

const FILES = SITE_FILES;
const MOST_SILENCE = 30_000;

/** Every script of the site lies in the same folder as these files. */
export function fileUrl(name: string): string {
  return new URL(FILES[name]?.file ?? name, import.meta.url).href;
}

export const fileSize = (name: string) => FILES[name]?.size ?? 0;

export class DownloadError extends Error {
  constructor(
    name: string,
    /** The host has not got it, so it has moved on to another version. */
    readonly isGone: boolean,
  ) {
    super(`${name} could not be downloaded`);
  }
}

export interface Progress {
  received: number;
  total: number;
}

/** The downloads since there were last none. What comes from the cache is not among them. */
const downloads = new Map<string, Progress & { isOver: boolean }>();
let onProgress: (progress: Progress | null) => void = () => {};

/** `listener` gets `null` when the last download has ended, well or badly. */
export function watchDownloads(listener: typeof onProgress) {
  onProgress = listener;
}

function note(name: string, received: number, isOver = false) {
  downloads.set(name, { received, total: fileSize(name), isOver });
  const all = [...downloads.values()];
  const sum = (field: keyof Progress) => all.reduce((sum, each) => sum + each[field], 0);
  if (all.every((each) => each.isOver)) downloads.clear();
  onProgress(downloads.size ? { received: sum("received"), total: sum("total") } : null);
}

/** It fails on a file that is cut short or damaged, as gzip has a checksum. */
async function unpacked(packed: Blob) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function download(name: string, cache: RequestCache): Promise<Blob> {
  const stop = new AbortController();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let [received, timer] = [0, 0];
  const advance = (bytes: number) => {
    received += bytes;
    note(name, received);
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), MOST_SILENCE);
  };
  try {
    advance(0);
    const response = await fetch(fileUrl(name), { signal: stop.signal, cache });
    if (!response.ok || !response.body) throw new DownloadError(name, response.status === 404);
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      advance(read.value.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
    note(name, received, true);
  }
}

/** Until the service worker has taken it over, so that nothing is downloaded twice. */
async function keep(name: string, packed: Blob) {
  const cache = await caches.open(`vallum:${new URL("..", import.meta.url).pathname}:downloads`);
  await cache.put(fileUrl(name), new Response(packed));
}

async function recall(name: string) {
  const response = await caches.match(fileUrl(name));
  return response && unpacked(await response.blob());
}

const failed = new Set<string>();

/** One of the parts that scripts/site/build.py makes. It also works where the browser has no cache to give. */
export async function fetchFile(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const cached = await recall(name).catch(() => failed.add(name) && undefined);
  if (cached) return cached;
  try {
    const packed = await download(name, failed.has(name) ? "reload" : "default");
    const content = await unpacked(packed);
    await keep(name, packed).catch(() => {});
    return content;
  } catch (problem) {
    failed.add(name);
    throw problem instanceof DownloadError ? problem : new DownloadError(name, false);
  }
}
