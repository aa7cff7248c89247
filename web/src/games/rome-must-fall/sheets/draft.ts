/** The sheet on the form. This browser keeps it until it is saved, so that a reload loses nothing. */

import type { DiceFacts, Sheet } from "../../../api/types";
import { keep, recall } from "../../../browser/storage";
import { say } from "../../../words";

const KEY = "sheet-draft";

export function keptDraft(): Sheet | null {
  try {
    const draft = JSON.parse(recall(KEY) ?? "null");
    return draft?.version === 1 ? draft : null;
  } catch {
    return null;
  }
}

export function keepDraft(sheet: Sheet | null) {
  keep(KEY, sheet && JSON.stringify(sheet));
}

export function gapIn({ trackers }: Sheet, { words }: DiceFacts): string | undefined {
  const tracker = trackers.find(({ timeline }) => timeline.includes(null));
  return tracker && say.editor.gap(words.name[tracker.id] ?? "", tracker.timeline.indexOf(null) + 1);
}

/** What the rules allow, but is more likely a slip in copying. */
export function doubtsAbout({ trackers }: Sheet, { abilities, words }: DiceFacts): string[] {
  const icons = trackers.flatMap(({ path }) => path?.map((circle) => circle.icon) ?? []);
  const endless = trackers.filter(({ path }) => path && path.at(-1)?.icon !== "rome");
  const times = (ability: string) => icons.filter((icon) => icon === ability).length;
  return [
    ...endless.map(({ id }) => say.editor.noRoma(words.name[id] ?? "")),
    ...abilities
      .filter((each) => times(each) !== 1)
      .map((each) => say.editor.times(words.name[each] ?? "", times(each))),
  ];
}
