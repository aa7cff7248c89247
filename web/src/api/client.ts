import { language, say } from "../words";
import { httpTransport } from "./httpTransport";
import { keepKey, keyToSend } from "./keys";
import { serverInfo } from "./serverInfo";
import type { Channel, ChannelListener, Transport } from "./transport";
import type { Reach } from "./types";

let transport: Transport = httpTransport;

/** Before the first request. */
export function setTransport(chosen: Transport) {
  transport = chosen;
}

export class Refusal extends Error {
  constructor(
    message: string,
    /** 0 if the server could not be reached. */
    readonly status: number,
    /** Of a position: the same without the field in which it lies. */
    readonly withoutPlace?: string,
  ) {
    super(message);
  }
}

/** Our own errors are worded already. Those of any other class are the browser's, which may not speak the language. */
export function wordsFor(problem: unknown): string {
  if (!(problem instanceof Error)) return String(problem);
  return problem instanceof Refusal || problem.constructor === Error ? problem.message : say.browser.failed;
}

function unreachable(): never {
  throw new Refusal(say.offline, 0);
}

/** The status for a game or deck whose stored data cannot be read. */
export const DAMAGED = 422;

/** A GET, or with a body a POST. A file is sent, and comes back, as its bytes. `signal` stops any search for it. */
export async function request<Answer>(path: string, body?: object, signal?: AbortSignal): Promise<Answer> {
  const isFile = body instanceof Blob;
  const key = keyToSend(path, serverInfo.peek().host);
  const headers = { "Vallum-Page": "1", "Vallum-Language": language, ...(key && { Authorization: `Bearer ${key}` }) };
  const post = {
    method: "POST",
    headers: { ...headers, "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await transport.fetch(path, { ...(body ? post : { headers }), signal }).catch(unreachable);
  if (response.ok && response.headers.has("Content-Disposition"))
    return (await response.blob().catch(unreachable)) as Answer;
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? say.serverFault, response.status, answer.without_place);
  return answer;
}

export async function loadServerInfo() {
  serverInfo.value = await request<Reach>("server");
}

/** The key goes in the channel's first message, as a URL may be logged. */
export function listen<Message>(path: string, hello: object, listener: ChannelListener<Message>): Channel {
  return transport.listen(path, { ...hello, key: keyToSend(path, serverInfo.peek().host), language }, listener);
}

export const MOST_BYTES = 2 ** 20;

export function checkSize(file: File, mostMebibytes = 1): File {
  if (file.size > mostMebibytes * 2 ** 20) throw new Refusal(say.tooLarge(mostMebibytes), 413);
  return file;
}

export function download(name: string, file: Blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function openTable(path: string, body: object): Promise<void> {
  const { id, key } = await request<{ id: string; key?: string }>(path, body);
  if (key) keepKey(id, key);
  location.hash = `#/${key ? "online" : "table"}/${id}`;
}
