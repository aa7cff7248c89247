/** What the icon on a circle or raid box looks like and means. */
import type { DiceBoard, DiceFacts, Mark, TrackerState } from "../../api/types";
import { say } from "../../words";

export const emblemOf = (mark: Mark) => mark.icon?.replace("+1", "");

const FIRES: Record<string, number> = { fire: 1, rome: 3 };

/** What one more loss on a tracker would do, if it lights a fire. One beyond the end of a path does. */
export function dangerOf({ id, marks, raider }: TrackerState, board: DiceBoard, facts: DiceFacts) {
  const next = marks[board.lost[id] ?? 0];
  const fires = next ? (FIRES[next.icon ?? ""] ?? 0) : Number(!raider);
  if (!fires || board.fires >= facts.fatal_fires) return undefined;
  return board.fires + fires >= facts.fatal_fires ? "fatal" : "burning";
}

export function meaningOf({ icon }: Mark, { words }: DiceFacts): string {
  if (!icon) return say.sheet.noPenalty;
  if (icon.endsWith("+1")) return say.sheet.strengthens(words.name[icon.slice(0, -2)] ?? "");
  return say.sheet.icon[icon] ?? say.sheet.losesAbility(words.name[icon] ?? "");
}
