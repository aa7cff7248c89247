/** The page's words for the home page and its lists. */
import type { Table } from "../figures";

export const homeWords = {
  tagline: "Three board games, by their exact rules.",
  unofficial: "Unofficial: no publisher of these games has any part in Vallum.",
  credits: "Credits",
  shortTitle: {
    "fall-of-rome": "Fall of Rome",
    pandemic: "Pandemic",
    "on-the-brink": "On the Brink",
    "rome-must-fall": "Rome Must Fall",
  },
  pitch: {
    "fall-of-rome": "Five tribes are on the march. Fight them or win them over before the Empire gives way.",
    pandemic: "Four diseases are loose. Hold back the outbreaks for long enough to find the cures.",
    "rome-must-fall": "Six dice, six enemies, twelve turns. Choose what to lose, and keep Rome standing.",
  } as Table,
  who: {
    "fall-of-rome": "1–5 players · 1 hour",
    pandemic: "2–4 players · 30 minutes",
    "rome-must-fall": "Solo · 15 minutes",
  } as Table,
  play: "Play",
  continueHeading: "Continue",
  pastHeading: "Past games",
  noPast: "Finished games will be listed here.",
  showMore: "Show more",
  openRecord: "Open a record",
  turn: (turn: number) => (turn ? `Turn ${turn}` : "Set-up"),
  wins: (won: number, played: number) => `${won} won of ${played}`,
  won: "Won",
  lost: "Lost",
  abandoned: "Abandoned",
  takenBack: "with take-backs",
  imported: "from a file",
};
