/** The log. Any line can say why it happened. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { request } from "../../api/client";
import type { Explanation, News } from "../../api/types";
import type { AnySession } from "../../session/session";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { openRules } from "./Rules";

/** Of several cubes in a row for one city, only the last needs a line. */
export const isSuperseded = (news: News, next?: News) =>
  news.kind === "cube-added" && next?.kind === news.kind && next.city === news.city && next.colour === news.colour;

/** The lines are not stops for Tab, as there are hundreds. */
function moveBetweenLines(event: KeyboardEvent) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const lines = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("p:not([hidden]) > button")];
  const from = lines.indexOf(event.target as HTMLElement);
  (from < 0 ? lines.at(-1) : lines[from + step])?.focus();
}

export function LogLines({ session }: { session: AnySession }) {
  const [list, note] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const reason = useSignal<{ of: News; text: string; topic: string } | null>(null);
  const log = session.log.value;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [log.length]);
  useLayoutEffect(() => note.current?.scrollIntoView({ block: "nearest" }), [reason.value]);

  async function ask(news: News, line: number) {
    const index = line - log.findIndex(({ step }) => step === news.step);
    const path = `${session.path}/why/${news.step}/${index}`;
    reason.value = reason.value?.of === news ? null : { of: news, ...(await request<Explanation>(path)) };
  }
  const shown = reason.value;
  return (
    <div
      ref={list}
      class="log-lines"
      role="log"
      aria-label={say.log}
      aria-description={say.rules.logHint}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      onKeyDown={moveBetweenLines}
    >
      {log.flatMap((news, line) => [
        <p key={line} class={news.kind} hidden={isSuperseded(news, log[line + 1])}>
          <button
            type="button"
            tabIndex={-1}
            aria-expanded={shown?.of === news}
            onClick={() => ask(news, line).catch(notify)}
          >
            {news.text}
          </button>
        </p>,
        shown?.of === news && (
          <div key="why" ref={note} class="why">
            {shown.text}{" "}
            <button type="button" onClick={() => openRules(session.scene.value.game, shown.topic)}>
              {say.rules.readMore}
            </button>
          </div>
        ),
      ])}
    </div>
  );
}
