/** The keys that this browser holds: one for each online table that it has joined, and perhaps the server's own. */

const PREFIX = "vallum.key.";
/** Where storage is switched off, they last for this visit. */
const forNow = new Map<string, string>();

export const SERVER = "server";

export function keyFor(table: string): string | null {
  try {
    return forNow.get(table) ?? localStorage.getItem(PREFIX + table);
  } catch {
    return null;
  }
}

export function keepKey(table: string, key: string | null) {
  forNow.delete(table);
  try {
    if (key) localStorage.setItem(PREFIX + table, key);
    else localStorage.removeItem(PREFIX + table);
  } catch {
    if (key) forNow.set(table, key);
  }
}

export function joinedTables(): string[] {
  try {
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return stored.map((name) => name.slice(PREFIX.length)).filter((table) => table !== SERVER);
  } catch {
    return [];
  }
}
