import { Pawn } from "../../../ui/art";
import { seatIndex, useGame } from "../context";

export function SeatPawn({ seat }: { seat: string }) {
  const role = useGame().session.board.value.seats[seatIndex(seat)]?.role;
  return role ? <Pawn role={role} number={seatIndex(seat) + 1} /> : null;
}
