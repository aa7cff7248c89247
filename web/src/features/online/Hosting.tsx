/** Who the host is, and the ways to replace them, hand the table on and end the game. */

import { useSignal } from "@preact/signals";
import { Crown } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { request } from "../../api/client";
import type { Takeover } from "../../api/types";
import type { Connection } from "../../session/connection";
import { say } from "../../words";

const MAKER = "host";

/** For a player whose host is away. */
export function TakeOver({ connection }: { connection: Connection }) {
  const { host, you, people } = connection.room;
  const isAway = connection.isAway(host);
  const wait = useSignal<number | null>(null);
  const asked = useSignal(0);
  useEffect(() => {
    let [timer, isLatest] = [0, true];
    const keep = ({ seconds }: { seconds: number | null }) => {
      if (!isLatest) return;
      wait.value = seconds;
      if (seconds) timer = setTimeout(() => asked.value++, 1000 * Math.min(seconds, 60));
    };
    // If the server is away, the banner already says so.
    if (you && isAway) request<Takeover>(`${connection.path}/takeover`).then(keep, () => {});
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [isAway, host, connection.ownSeats.length, connection.seatsOf(host).length, asked.value]);
  const seconds = you === MAKER ? 0 : isAway ? wait.value : null;
  if (connection.isHost || seconds === null) return null;
  if (seconds) return <small>{say.online.hostAway(people[host] ?? "", Math.ceil(seconds / 60))}</small>;
  return (
    <button type="button" class="button" onClick={() => connection.send("hosting")}>
      <Crown /> {say.online.becomeHost}
    </button>
  );
}

export function CallOff({ connection }: { connection: Connection }) {
  const [title, text] = connection.room.lobby
    ? [say.online.callOff, say.online.callOffQuestion]
    : [say.abandon, say.abandonQuestion];
  const ask = () => {
    const act = () => connection.send("abandon", { revision: connection.scene.peek().revision });
    connection.question.value = { title, text, yes: title, act };
  };
  return (
    <button type="button" class="button" onClick={ask}>
      {title}
    </button>
  );
}

export function Hosting({ connection }: { connection: Connection }) {
  const { host, people } = connection.room;
  if (connection.scene.value.status !== "playing") return null;
  const heirs = Object.keys(people).filter(
    (id) => id === host || connection.seatsOf(id).length || !connection.isAway(id),
  );
  function handOn(event: Event) {
    const list = event.currentTarget as HTMLSelectElement;
    const [to, { handOn, handOnQuestion }] = [list.value, say.online];
    list.value = host;
    const act = () => connection.send("hosting", { to });
    connection.question.value = { title: handOn, text: handOnQuestion(people[to] ?? ""), yes: handOn, act };
  }
  return (
    <div class="hosting">
      <span class="quiet">{say.online.host}</span>
      {connection.isHost && heirs.length > 1 ? (
        <select aria-label={say.online.host} value={host} onChange={handOn}>
          {heirs.map((id) => (
            <option key={id} value={id}>
              {people[id]}
            </option>
          ))}
        </select>
      ) : (
        <bdi>{connection.isAway(host) ? say.online.isAway(people[host] ?? "") : people[host]}</bdi>
      )}
      <TakeOver connection={connection} />
      {connection.isHost && !connection.room.lobby && <CallOff connection={connection} />}
    </div>
  );
}
