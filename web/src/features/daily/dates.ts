/** Dates on the player's own calendar, written as 2030-01-31. */
import { signal } from "@preact/signals";
import { locale } from "../../words";

const MINUTE_MS = 60_000;
const IN_WORDS = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });

export function dateNow(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 10);
}

export const dateInWords = (day: string) => IN_WORDS.format(new Date(day));

export const today = signal(dateNow());

/** It looks at the start of each minute, and on waking, since a sleeping device's timers stand still. */
function followCalendar() {
  today.value = dateNow();
  setTimeout(followCalendar, MINUTE_MS - (Date.now() % MINUTE_MS));
}
followCalendar();
document.addEventListener("visibilitychange", () => {
  today.value = dateNow();
});
