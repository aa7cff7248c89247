import { CornerDownLeft } from "lucide-preact";
import type { Option } from "../api/types";
import { LogLines } from "../features/learning/LogLines";
import type { AnySession } from "../session/session";
import { folded, say } from "../words";

const MOST_SUGGESTIONS = 300;

/** The game in words, and a box that takes any move in the notation. A screen reader can play by these two alone. */
export function Log({ session, options }: { session: AnySession; options: Option[] }) {
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const move = String(new FormData(form).get("move")).trim();
    const box = form.querySelector("input");
    if (!move || !box) return;
    box.value = "";
    const accepted = ["undo", folded(say.undo)].includes(folded(move))
      ? await session.undo()
      : await session.play({ moves: [move] });
    if (!accepted && !box.value) box.value = move;
  }
  const moves = options.filter((option) => option.moves.length === 1).slice(0, MOST_SUGGESTIONS);
  return (
    <section class="log">
      <LogLines session={session} />
      {session.scene.value.status === "playing" && (
        <form class="move-box" onSubmit={submit}>
          <input
            name="move"
            list="moves"
            maxLength={200}
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            aria-label={say.moveBox}
            placeholder={say.moveBox}
          />
          <button type="submit" class="icon-button" aria-label={say.play}>
            <CornerDownLeft />
          </button>
          <datalist id="moves">
            {moves.map(({ moves: [move] }) => (
              <option key={move} value={move} />
            ))}
          </datalist>
        </form>
      )}
    </section>
  );
}
