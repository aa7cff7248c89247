/** The page's words for hints and bots. */
import type { Table } from "../figures";

export const teammatesWords = {
  hint: "Hint",
  hints: "The best turns",
  thinking: "Thinking…",
  toWin: "to win",
  nextStep: "Next step",
  playAll: "Play it all",
  afterDice: (moves: string) => `after the dice, probably: ${moves}`,
  untrained: "The bots were not trained on these house rules, so chances are a rough guide.",
  shallow: "Quick search: the full one is still being compiled.",
  chanceBar: "Chance of winning",
  shown: "Show a bar",
  hidden: "Hidden",
  pause: "Pause",
  resume: "Go on",
  paused: "Paused. You may play an Event.",
  allow: "Yes",
  refuse: "No",
  alwaysAllow: "Always allow",
  alwaysAbout: {
    pawn: "This pawn may be moved without asking.",
    card: "Cards may be passed with this player without asking.",
  } as Table,
  askAgain: "Have the bots ask again",
};
