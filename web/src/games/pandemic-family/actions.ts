import type { GameName } from "../../api/types";

/** The button that makes the moves of a verb. */
export function actionOf(game: GameName, verb: string): string {
  if (verb === "give" || verb === "take") return game === "pandemic" ? "share" : "plot";
  return verb === "build" && game === "pandemic" ? "station" : verb;
}
