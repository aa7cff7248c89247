/** Over the map: a seat that is empty, or whose player keeps the table waiting from afar, and what can be done. */
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { SeatView } from "../../../api/types";
import { TakeOver } from "../../../features/online/Hosting";
import type { Connection } from "../../../session/connection";
import { say } from "../../../words";
import { useGame } from "../context";

const STAND_IN = "expert";

function Absence({ connection, seat: { seat, person, kept_for }, onPeople }: Props & { seat: SeatView }) {
  const { names } = useGame();
  const { you, people, host, waiting_for } = connection.room;
  // One that was put away comes back when the game begins to wait for it.
  const putAwayWhile = useSignal<boolean | null>(null);
  const isWaitedFor = waiting_for.includes(seat);
  if (putAwayWhile.value === isWaitedFor) return null;
  const putAway = () => {
    putAwayWhile.value = isWaitedFor;
  };
  const mayTake = you && !person && (!kept_for || kept_for === you);
  const { emptySeat, keptFor, awaySeat, hostCanFill } = say.online;
  return (
    <div class="remark absence" data-absent={seat}>
      <p role="status">
        {person ? awaySeat(names.of(seat)) : emptySeat(names.of(seat))}{" "}
        {kept_for && people[kept_for] && <small>{keptFor(people[kept_for])} </small>}
        {!connection.isHost && !connection.isAway(host) && <small>{hostCanFill(people[host] ?? "")}</small>}
      </p>
      <button type="button" class="icon-button" aria-label={say.close} onClick={putAway}>
        <X />
      </button>
      <div>
        {mayTake && (
          <button type="button" class="button" onClick={() => connection.send("seat", { seat })}>
            {connection.ownSeats.length ? say.online.playItToo : say.online.sit}
          </button>
        )}
        {connection.isHost && !person && (
          <button type="button" class="button" onClick={() => connection.send("seat", { seat, to: STAND_IN })}>
            {say.online.giveToBot}
          </button>
        )}
        {connection.isHost && (
          <button type="button" class="button" onClick={onPeople}>
            {person ? say.online.replace : say.online.seats}
          </button>
        )}
        {connection.isAway(host) && <TakeOver connection={connection} />}
      </div>
    </div>
  );
}

interface Props {
  connection: Connection;
  onPeople: () => void;
}

export function Absences({ connection, onPeople }: Props) {
  const { seats, waiting_for } = connection.room;
  if (connection.scene.value.status !== "playing" || !connection.isCurrent.value) return null;
  const isMissed = ({ seat, person }: SeatView) =>
    connection.ownSeats.length + Number(connection.isHost) > 0 &&
    waiting_for.includes(seat) &&
    connection.isAway(person);
  return seats
    .filter((seat) => (seat.person ? isMissed(seat) : !seat.bot))
    .map((seat) => <Absence key={seat.seat} connection={connection} seat={seat} onPeople={onPeople} />);
}
