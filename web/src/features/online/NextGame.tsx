/** Playing again with the same people. */
import { RotateCcw } from "lucide-preact";
import { openTable } from "../../api/client";
import type { Connection } from "../../session/connection";
import { notify } from "../../ui/notices";
import { say } from "../../words";

export function goToNextGame(connection: Connection) {
  if (connection.room.you) openTable(`${connection.path}/again`, {}).catch(notify);
  else location.hash = `#/online/${connection.room.next_table}`;
}

export function PlayAgain({ connection }: { connection: Connection }) {
  const { next_table, seats, you } = connection.room;
  const hasPlayed = connection.isHost || seats.some(({ person, kept_for }) => you && [person, kept_for].includes(you));
  if (!next_table && !hasPlayed) return null;
  return (
    <button type="button" class="button primary" onClick={() => goToNextGame(connection)}>
      <RotateCcw /> {next_table ? say.online.toNextGame : say.online.playAgain}
    </button>
  );
}
