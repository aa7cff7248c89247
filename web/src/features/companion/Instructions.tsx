/** What to do on the real board. Each stays until it is ticked off, on every screen that follows the game. */
import { Check, CheckCheck, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AnySession } from "../../table/session";
import { say } from "../../words";

export function Instructions({ session }: { session: AnySession }) {
  const { instructions = [] } = session.scene.value;
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [instructions.map(({ text }) => text).join()]);
  if (!instructions.length) return null;

  const places = instructions.map((_, place) => place);
  const left = instructions.filter(({ ticked }) => !ticked).length;
  const toggle = (chosen: number) =>
    session.tick(places.filter((place) => instructions[place]?.ticked !== (place === chosen)));
  return (
    <section class="instructions" aria-label={say.companion.instructions}>
      <header>
        <b>{left ? say.companion.toDo(left) : say.companion.upToDate}</b>
        <button type="button" class="button" data-ticks onClick={() => session.tick(left ? places : [])}>
          {left ? <CheckCheck /> : <Undo2 />} {left ? say.companion.allDone : say.companion.notDone}
        </button>
      </header>
      {left > 0 && (
        <ul ref={list} aria-live="polite">
          {instructions.map(({ text, ticked }, place) => (
            <li key={text}>
              <button type="button" aria-pressed={ticked} onClick={() => toggle(place)}>
                <Check /> {text}
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
