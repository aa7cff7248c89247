/** What the page and the service's worker say to each other. */

/** Why the browser does not store games. */
export type StoreTrouble = "full" | "refused" | "blocked" | "vanished" | "newer";

export type ToWorker =
  | { kind: "start"; storeName: string }
  | { kind: "request"; number: number; method: string; address: string; language: string; body: Blob }
  | { kind: "stop"; number: number }
  | { kind: "stop-storing" };

export type FromWorker =
  | { kind: "answer"; number: number; body: string; init: ResponseInit }
  | { kind: "fault"; number: number }
  | { kind: "stored" }
  | { kind: "readable-again" }
  | { kind: "trouble"; trouble: StoreTrouble; isWrite: boolean; hasGames: boolean }
  | { kind: "changed-elsewhere" };
