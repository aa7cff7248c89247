/** An online table: its lobby, and then its game. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DAMAGED, Refusal, request } from "../../api/client";
import { keepKey, keyFor, SERVER } from "../../api/keys";
import type { Facts, GameName, OnlineScene } from "../../api/types";
import { gameUi, themeOf } from "../../games/registry";
import { Connection } from "../../session/connection";
import { Confirm } from "../../ui/Dialog";
import { Missing } from "../../ui/Missing";
import { notify } from "../../ui/notices";
import { callForAttention } from "./attention";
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

function Game({ connection, facts }: { connection: Connection; facts: Facts }) {
  const first = useScene(connection.scene.peek().id);
  if (!first || first instanceof Refusal) return null;
  const { Table } = gameUi(first.game);
  return <Table first={first as never} facts={facts} connection={connection} />;
}

export function OnlinePage({ id, facts }: { id: string; facts: Record<GameName, Facts> }) {
  const first = useScene(id);
  const connection = useSignal<Connection | null>(null);
  useEffect(() => {
    if (!first || first instanceof Refusal) return;
    const opened = new Connection(first);
    const stopCalling = callForAttention(opened);
    connection.value = opened;
    return () => {
      stopCalling();
      opened.close();
    };
  }, [first]);
  if (first instanceof Refusal) return <Missing problem={first} />;
  if (!connection.value) return null;
  const { game, room } = connection.value.scene.value;
  const own = facts[game];
  // Other seats mean other hands and another log, so the table is laid afresh.
  const seating = [room.you, connection.value.ownSeats, room.seats.map(({ person }) => person && room.people[person])];
  const { question } = connection.value;
  const dropQuestion = () => {
    question.value = null;
  };
  return (
    <>
      {room.lobby ? (
        <Lobby connection={connection.value} facts={own} />
      ) : (
        <Game key={JSON.stringify(seating)} connection={connection.value} facts={own} />
      )}
      {question.value && (
        <div class={themeOf(game)}>
          <Confirm question={question.value} onClose={dropQuestion} />
        </div>
      )}
    </>
  );
}
