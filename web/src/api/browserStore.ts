/** How the browser is keeping the games, where the service runs in a worker. */
import { signal } from "@preact/signals";
import type { StoreTrouble } from "./workerMessages";

export const browserStore = {
  /** Whether the games are this browser's, and there is no server. */
  isUsed: false,
  trouble: signal<StoreTrouble | null>(null),
  /** Whether this tab had read or written anything before the trouble. */
  hasGames: signal(false),
  /** Whether the trouble is being explained. */
  isExplaining: signal(false),
  /** The player has chosen to go on without storing. */
  isOff: signal(false),
  /** Whether the browser has promised not to erase the games by itself. */
  isPersistent: signal(false),
  /** Goes up when another tab, or a backup that was opened, has changed something. */
  changesElsewhere: signal(0),
};
