import { say } from "./words";

export class Refusal extends Error {
  constructor(
    message: string,
    /** 0 if the server could not be reached. */
    readonly status: number,
  ) {
    super(message);
  }
}

/** A GET, or with a body a POST. A file is sent as its bytes. */
export async function request<Answer>(path: string, body?: object): Promise<Answer> {
  const isFile = body instanceof Blob;
  const post = {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, body && post).catch(() => {
    throw new Refusal(say.offline, 0);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? say.serverFault, response.status);
  return answer;
}

export const MOST_BYTES = 2 ** 20;

export function checkSize(file: File): File {
  if (file.size > MOST_BYTES) throw new Refusal(say.tooLarge, 413);
  return file;
}

export async function openTable(path: string, body: object): Promise<void> {
  const { id } = await request<{ id: string }>(path, body);
  location.hash = `#/table/${id}`;
}
