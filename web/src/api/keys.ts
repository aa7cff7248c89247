/** The keys that this browser holds: for online tables, for games and decks that it was given, and the server's own. */
import { keep, namesAfter, recall } from "../browser/storage";

export const SERVER = "server";

/** `of` is an online table's id, `table.ID`, `deck.ID` or `SERVER`. */
export const keyFor = (of: string) => recall(`key.${of}`);
export const keepKey = (of: string, key: string | null) => keep(`key.${of}`, key);

export const joinedTables = () => namesAfter("key.").filter((of) => of !== SERVER && !of.includes("."));
export const givenToPhone = (kind: "table" | "deck") => namesAfter(`key.${kind}.`);

/** For the game or deck that a route is about, or else the one that is open. */
function phoneKey(path: string): string | null {
  const [, kind, id] =
    /^(table|deck)s\/([\w-]+)/.exec(path) ?? /^#\/(table|deck|correct)\/([\w-]+)/.exec(location.hash) ?? [];
  return id ? keyFor(`${kind === "deck" ? kind : "table"}.${id}`) : null;
}

/** A browser may hold a host's key that no longer works, so it takes the server's word for whether it is the host. */
export function keyToSend(path: string, isHost: boolean): string | null {
  const [, online] = /^v1\/tables\/([\w-]+)/.exec(path) ?? [];
  const own = online ? keyFor(online) : isHost || path === "server" ? null : phoneKey(path);
  return own ?? keyFor(SERVER);
}
