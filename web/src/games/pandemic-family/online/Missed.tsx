/** What happened while this player was not looking. It stays until they put it away or make a move. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { News } from "../../../api/types";
import { isSuperseded } from "../../../features/learning/LogLines";
import { hidden } from "../../../features/online/attention";
import type { Connection } from "../../../session/connection";
import { noteSeen, seenAt } from "../../../session/seen";
import { say } from "../../../words";
import { useGame } from "../context";

/** Somebody who was last in the lobby has missed nothing until a second turn begins. */
function since(log: News[], step: number | null): News[] {
  const [first, second] = log.filter(({ kind }) => kind === "turn-began");
  if (step === null || (step < 0 && !second)) return [];
  return step < 0 && first ? log.slice(log.indexOf(first)) : log.filter((news) => news.step > step);
}

export function Missed({ connection }: { connection: Connection }) {
  const { session } = useGame();
  const { id } = connection.scene.peek();
  const missed = useSignal<News[]>([]);
  const wasAway = useSignal(true);
  const putAway = () => {
    missed.value = [];
  };
  useEffect(() => session.played.subscribe((moves) => moves && putAway()), []);
  useSignalEffect(() => {
    const log = session.log.value;
    // A page that slept learns what it missed only once it has connected again.
    if (hidden.value || !connection.isCurrent.value) wasAway.value = true;
    else if (session.busy.value || session.scene.value.replay || session.reviewer.open.value) return;
    else if (wasAway.value) {
      missed.value = since(log, seenAt(id).step);
      wasAway.value = false;
    } else if (!missed.value.length) noteSeen(id, { step: log.at(-1)?.step ?? -1 });
  });
  const lines = missed.value.filter((news, place) => !isSuperseded(news, missed.value[place + 1]));
  if (!lines.length) return null;
  return (
    <section class="remark missed" aria-label={say.online.missed}>
      <h2>{say.online.missed}</h2>
      <button type="button" class="icon-button" aria-label={say.close} onClick={putAway}>
        <X />
      </button>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <ol tabIndex={0}>
        {lines.map((news, place) => (
          <li key={place} class={news.kind}>
            {news.text}
          </li>
        ))}
      </ol>
    </section>
  );
}
