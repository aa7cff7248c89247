/** Playing again with the same people. */
import { RotateCcw } from "lucide-preact";
import { openTable } from "../../api/client";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import type { Line } from "./connection";

export function goToNextGame(line: Line) {
  if (line.room.you) openTable(`${line.path}/again`, {}).catch(notify);
  else location.hash = `#/online/${line.room.next_table}`;
}

export function PlayAgain({ line }: { line: Line }) {
  const { next_table, seats, you } = line.room;
  const hasPlayed = line.isHost || seats.some(({ person, kept_for }) => you && [person, kept_for].includes(you));
  if (!next_table && !hasPlayed) return null;
  return (
    <button type="button" class="button primary" onClick={() => goToNextGame(line)}>
      <RotateCcw /> {next_table ? say.online.toNextGame : say.online.playAgain}
    </button>
  );
}
