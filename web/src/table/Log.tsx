import { CornerDownLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { News, Option } from "../types";
import { say } from "../words";
import type { AnySession } from "./session";

const MOST_SUGGESTIONS = 300;

/** Of several cubes in a row for one city, only the last needs a line. */
const isSuperseded = (news: News, next?: News) =>
  news.kind === "cube-added" && next?.kind === news.kind && next.city === news.city && next.colour === news.colour;

function Lines({ session }: { session: AnySession }) {
  const list = useRef<HTMLDivElement>(null);
  const log = session.log.value;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={list} class="log-lines" role="log" aria-label={say.log} tabIndex={0}>
      {log.map((news, line) => (
        <p key={line} class={news.kind} hidden={isSuperseded(news, log[line + 1])}>
          {news.text}
        </p>
      ))}
    </div>
  );
}

/** The game in words, and a box that takes any move in the notation. A screen reader can play by these two alone. */
export function Log({ session, options }: { session: AnySession; options: Option[] }) {
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const move = String(new FormData(form).get("move")).trim();
    const box = form.querySelector("input");
    if (!move || !box) return;
    box.value = "";
    const accepted = move.toLowerCase() === "undo" ? await session.undo() : await session.play({ moves: [move] });
    if (!accepted && !box.value) box.value = move;
  }
  const moves = options.filter((option) => option.moves.length === 1).slice(0, MOST_SUGGESTIONS);
  return (
    <section class="log">
      <Lines session={session} />
      {session.scene.value.status === "playing" && (
        <form class="move-box" onSubmit={submit}>
          <input
            name="move"
            list="moves"
            maxLength={200}
            autocomplete="off"
            autocapitalize="off"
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
