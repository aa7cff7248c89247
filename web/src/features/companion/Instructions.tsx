/** What to do on the real board. Each stays until it is ticked off, on every screen that follows the game. */
import { useSignal } from "@preact/signals";
import { Check, CheckCheck, ChevronsUpDown, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AnySession } from "../../session/session";
import { say } from "../../words";

/** So many fit on a phone before the list is expanded. */
const ALWAYS_IN_VIEW = 2;

export function Instructions({ session }: { session: AnySession }) {
  const { instructions = [] } = session.scene.value;
  const left = instructions.filter(({ ticked }) => !ticked).length;
  const list = useRef<HTMLDivElement>(null);
  const expanded = useSignal(false);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, 0);
  }, [instructions.map(({ text }) => text).join()]);
  if (!instructions.length) return null;

  const places = instructions.map((_, place) => place);
  const toggle = (chosen: number) =>
    session.tick(places.filter((place) => instructions[place]?.ticked !== (place === chosen)));
  return (
    <section class={`instructions ${expanded.value ? "expanded" : ""}`} aria-label={say.companion.instructions}>
      <header>
        <b>{left ? say.companion.toDo(left) : say.companion.upToDate}</b>
        {left > 0 && instructions.length > ALWAYS_IN_VIEW && (
          <button
            type="button"
            class="button expand"
            aria-label={say.showMore}
            aria-expanded={expanded.value}
            onClick={() => {
              expanded.value = !expanded.value;
            }}
          >
            <ChevronsUpDown />
          </button>
        )}
        <button type="button" class="button" data-ticks onClick={() => session.tick(left ? places : [])}>
          {left ? <CheckCheck /> : <Undo2 />} {left ? say.companion.allDone : say.companion.notDone}
        </button>
      </header>
      {left > 0 && (
        <div ref={list} class="rows">
          <ul aria-live="polite">
            {instructions.map(({ text, ticked }, place) => (
              <li key={text}>
                <button type="button" aria-pressed={ticked} onClick={() => toggle(place)}>
                  <Check /> {text}
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
