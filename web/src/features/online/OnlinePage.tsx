/** An online table: its lobby, and then its game. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DAMAGED, Refusal, request } from "../../api/client";
import { keepKey, keyFor, SERVER } from "../../api/keys";
import type { OnlineScene } from "../../api/onlineTypes";
import type { CardFacts, Facts, GameName } from "../../api/types";
import { CardTable } from "../../games/pandemic-family/CardTable";
import { Missing } from "../../table/TablePage";
import { Confirm } from "../../ui/Dialog";
import { notify } from "../../ui/notices";
import { callForAttention } from "./attention";
import { Line } from "./connection";
import { Lobby } from "./Lobby";

const RETRY_MS = 2000;

/** It asks until the server answers, and drops a key that the server does not know. */
function useScene(id: string): OnlineScene | Refusal | null {
  const answer = useSignal<OnlineScene | Refusal | null>(null);
  useEffect(() => {
    let timer = 0;
    const ask = async () => {
      const found = await request<OnlineScene>(`v1/tables/${id}`).catch((refusal: Refusal) => refusal);
      if (!(found instanceof Refusal) || found.status === 404 || found.status === DAMAGED) {
        answer.value = found;
        return;
      }
      notify(found);
      if (found.status === 401) keepKey(keyFor(id) ? id : SERVER, null);
      timer = setTimeout(ask, RETRY_MS);
    };
    ask();
    return () => clearTimeout(timer);
  }, []);
  return answer.value;
}

function Game({ line, facts }: { line: Line; facts: CardFacts }) {
  const first = useScene(line.scene.peek().id);
  return first && !(first instanceof Refusal) ? <CardTable first={first} facts={facts} line={line} /> : null;
}

export function OnlinePage({ id, facts }: { id: string; facts: Record<GameName, Facts> }) {
  const first = useScene(id);
  const line = useSignal<Line | null>(null);
  useEffect(() => {
    if (!first || first instanceof Refusal) return;
    const opened = new Line(first);
    const stopCalling = callForAttention(opened);
    line.value = opened;
    return () => {
      stopCalling();
      opened.close();
    };
  }, [first]);
  if (first instanceof Refusal) return <Missing problem={first} />;
  if (!line.value) return null;
  const { game, room } = line.value.scene.value;
  const own = facts[game] as CardFacts;
  // Other seats mean other hands and another log, so the table is laid afresh.
  const seating = [room.you, line.value.ownSeats, room.seats.map(({ person }) => person && room.people[person])];
  const { question } = line.value;
  const dropQuestion = () => {
    question.value = null;
  };
  return (
    <>
      {room.lobby ? (
        <Lobby line={line.value} facts={own} />
      ) : (
        <Game key={JSON.stringify(seating)} line={line.value} facts={own} />
      )}
      {question.value && (
        <div class={game}>
          <Confirm question={question.value} onClose={dropQuestion} />
        </div>
      )}
    </>
  );
}
