import { SendHorizontal } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ChatLine } from "../../api/types";
import type { Connection } from "../../session/connection";
import { say } from "../../words";
import { hidden } from "./attention";

export function Said({ line }: { line: ChatLine }) {
  return (
    <p class={line.name === null ? "said notice" : "said"}>
      {line.name !== null && <bdi class="speaker">{line.name}</bdi>} <bdi>{line.text}</bdi>
    </p>
  );
}

export function Chat({ connection }: { connection: Connection }) {
  const list = useRef<HTMLDivElement>(null);
  const lines = connection.chat.value;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines]);
  useEffect(() => {
    if (!hidden.value) connection.markRead(lines.at(-1)?.number ?? 0);
  }, [lines, hidden.value]);
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const box = (event.currentTarget as HTMLFormElement).querySelector("input");
    const text = box?.value.trim();
    if (!box || !text) return;
    box.value = "";
    if (!(await connection.send("chat", { text })) && !box.value) box.value = text;
  }
  return (
    <section class="chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={list} class="chat-lines" role="log" aria-label={say.online.chat} tabIndex={0}>
        {lines.map((each) => (
          <Said key={each.number} line={each} />
        ))}
      </div>
      {connection.room.you && (
        <form class="say-box" onSubmit={submit}>
          <input maxLength={500} autocomplete="off" aria-label={say.online.sayIt} placeholder={say.online.sayIt} />
          <button type="submit" class="icon-button" aria-label={say.online.send}>
            <SendHorizontal />
          </button>
        </form>
      )}
    </section>
  );
}
