/** What the icon on a circle or raid box looks like and means. */
import type { DiceFacts, Mark } from "../types";
import { say } from "../words";

export const emblemOf = (mark: Mark) => mark.icon?.replace("+1", "");

export function meaningOf({ icon }: Mark, { words }: DiceFacts): string {
  if (!icon) return say.sheet.noPenalty;
  if (icon.endsWith("+1")) return say.sheet.strengthens(words.name[icon.slice(0, -2)] ?? "");
  return say.sheet.icon[icon] ?? say.sheet.losesAbility(words.name[icon] ?? "");
}
