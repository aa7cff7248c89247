/** What this browser remembers about how its player likes things. */
import { effect, type Signal, signal } from "@preact/signals";

export const SPEEDS = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
export const PAUSES = ["matters", "all", "none"] as const;

/** Without a list of what is allowed, it is any text. */
export function remembered<Value>(key: string, usual: Value, allowed?: readonly Value[]): Signal<Value> {
  const preference = signal(usual);
  try {
    const stored = localStorage.getItem(`vallum.${key}`);
    preference.value = (allowed ? allowed.find((value) => String(value) === stored) : (stored as Value)) ?? usual;
  } catch {
    return preference; // storage is switched off, so it lasts for this visit
  }
  effect(() => {
    const chosen = String(preference.value);
    try {
      localStorage.setItem(`vallum.${key}`, chosen);
    } catch {
      // Storage is full; the same applies.
    }
  });
  return preference;
}

export const speed = remembered("speed", "normal", Object.keys(SPEEDS) as (keyof typeof SPEEDS)[]);
export const pauses = remembered("pauses", "matters", PAUSES);
export const showChance = remembered("chance", false, [true, false]);
export const showOdds = remembered("odds", false, [true, false]);
export const muted = remembered("muted", false, [true, false]);
export const ownName = remembered<string>("name", "");

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
