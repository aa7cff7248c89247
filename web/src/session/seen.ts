/** How far this browser has looked at an online table. */
import { keep, recall } from "../browser/storage";

const VERSION = 1;

export interface Seen {
  /** The number of the last line of chat that was on show. */
  chat: number;
  /** The step of the last happening that was on show: -1 in the lobby, and none before a first visit. */
  step: number | null;
}

export function seenAt(table: string): Seen {
  try {
    const { version, chat, step } = JSON.parse(recall(`seen.${table}`) ?? "{}");
    if (version === VERSION && Number.isInteger(chat)) return { chat, step: Number.isInteger(step) ? step : null };
  } catch {
    // What cannot be read counts as a first visit.
  }
  return { chat: 0, step: null };
}

export function noteSeen(table: string, seen: Partial<Seen>) {
  keep(`seen.${table}`, JSON.stringify({ version: VERSION, ...seenAt(table), ...seen }));
}
