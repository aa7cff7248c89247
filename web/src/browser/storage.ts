/** What this browser keeps for this server. Several servers may share one origin, each under its own path. */

const OWN = `vallum:${new URL(".", location.href).pathname}:`;
/** The first release kept everything here, whichever server it was for. So each reads it, and none changes it. */
const SHARED = "vallum.";
/** Where storage is switched off or full, it lasts for this visit. */
const forNow = new Map<string, string>();

type Where = "localStorage" | "sessionStorage";

export function recall(name: string, where: Where = "localStorage"): string | null {
  try {
    return (forNow.get(name) ?? window[where].getItem(OWN + name) ?? window[where].getItem(SHARED + name)) || null;
  } catch {
    return null;
  }
}

/** `null` forgets it. */
export function keep(name: string, value: string | null, where: Where = "localStorage") {
  forNow.delete(name);
  try {
    if (value || window[where].getItem(SHARED + name)) window[where].setItem(OWN + name, value ?? "");
    else window[where].removeItem(OWN + name);
  } catch {
    forNow.set(name, value ?? "");
  }
}

function storedNames(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** The rest of each name that begins so. */
export function namesAfter(start: string): string[] {
  const rest = (names: string[], prefix: string) =>
    names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  const found = [OWN, SHARED].flatMap((prefix) => rest(storedNames(), prefix + start));
  return [...new Set([...found, ...rest([...forNow.keys()], start)])].filter((name) => recall(start + name));
}
