/** A guided game's teacher: one idea, one task, and a ring on whatever is to be pressed next. */

import { GraduationCap } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Beat, GameName } from "../../api/types";
import { gameUi } from "../../games/registry";
import { say } from "../../words";

const pointer = new CSSStyleSheet();
document.adoptedStyleSheets = [pointer];

export function Tutorial({ game, beat, waiting }: { game: GameName; beat: Beat; waiting: boolean }) {
  useEffect(() => {
    const [next, following] = waiting ? beat.moves : [];
    const targets = next && gameUi(game).tutorialTargets?.(next, following);
    pointer.replaceSync(targets ? `${targets.join()} { animation: beckon 1.4s infinite !important; }` : "");
    return () => pointer.replaceSync("");
  }, [beat, waiting]);
  return (
    <aside class="lesson" aria-label={say.lesson.title} style={{ "--done": (beat.beat - 1) / beat.beats }}>
      <span class="lesson-place">
        <GraduationCap /> {beat.task && say.lesson.place(beat.beat, beat.beats)}
      </span>
      <div role="status">
        <p>{beat.idea}</p>
        {beat.task && <strong>{beat.task}</strong>}
      </div>
    </aside>
  );
}
