/** Beneath a game's box: the short lessons of its variants. */

import { GraduationCap } from "lucide-preact";
import { openTable } from "../../api/client";
import type { Facts, GameName } from "../../api/types";
import { notify } from "../../ui/notices";
import { say } from "../../words";

export function Lessons({ game, facts }: { game: GameName; facts: Record<GameName, Facts> }) {
  const lessons = Object.entries(facts)
    .filter(([name, { variant_of }]) => (variant_of ?? name) === game)
    .flatMap(([name, { lessons }]) => Object.entries(lessons).map(([key, title]) => ({ name, key, title })));
  if (!lessons.length) return null;
  return (
    <div class="ways-in lessons">
      {lessons.map(({ name, key, title }) => (
        <button
          key={key}
          type="button"
          class="tool"
          data-learn={key}
          onClick={() => openTable(`lessons/${name}/${key}`, {}).catch(notify)}
        >
          <GraduationCap /> {say.lesson.learnAbout(title)}
        </button>
      ))}
    </div>
  );
}
