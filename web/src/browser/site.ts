/** How far the static site has got with starting, and with keeping itself. In the served page these never change. */
import { signal } from "@preact/signals";
import type { Progress } from "./files";

/** A download broke off, the host has moved on to another version, or Python would not run. */
export type Failure = "interrupted" | "gone" | "crashed";

/** What the service's worker tells the page about itself. */
export type RuntimeNews = { progress: Progress | null } | { failure: Failure };

export const isStarting = signal(false);
export const progress = signal<Progress | null>(null);
export const failure = signal<{ kind: Failure; retry: () => void } | null>(null);

export const hasUpdate = signal(false);
export const worksOffline = signal(false);
/** Opens the browser's own question, where it has one. */
export const install = signal<(() => void) | null>(null);
