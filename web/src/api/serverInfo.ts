/** Who can reach the server, and whether this browser is its host. */
import { signal } from "@preact/signals";
import type { Reach } from "./types";

export const serverInfo = signal<Reach>({ host: false, shared: null, door: false, bots: [] });
