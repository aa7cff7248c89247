/** Passing one screen between players whose hands are private. No hand is on it until its holder asks. */
import { Eye, EyeOff } from "lucide-preact";
import { Dialog } from "../../../ui/Dialog";
import { say } from "../../../words";
import type { CardSession } from "../cardSession";
import { seatIndex, useGame } from "../context";

/** Whether the game waits for a person who has not yet asked to see their hand. */
export function awaitsHolder({ scene, connection }: CardSession): boolean {
  const { deciding, board, bots, looking, controls } = scene.value;
  if (connection || !deciding || looking || controls?.window || bots?.levels[deciding]) return false;
  return board.seats[seatIndex(deciding)]?.hand === null;
}

export function ShowHand({ seat }: { seat: string }) {
  const { session } = useGame();
  const show = () => {
    session.passingTo.value = null;
    session.look(seat);
  };
  return (
    <button type="button" class="button primary" data-show-hand onClick={show}>
      <Eye /> {say.showMyHand}
    </button>
  );
}

export function HideHand() {
  const { session } = useGame();
  return (
    <button type="button" class="button" onClick={() => session.look(null)}>
      <EyeOff /> {say.hideMyHand}
    </button>
  );
}

/** Out of turn. Closing it in any other way than by its button shows nothing. */
export function HandOver() {
  const { session, names } = useGame();
  const seat = session.passingTo.value;
  const close = () => {
    session.passingTo.value = null;
  };
  if (!seat) return null;
  return (
    <Dialog title={say.handOver(names.of(seat))} onClose={close}>
      <p>{say.handOverText}</p>
      <div class="buttons">
        <button type="button" class="button" onClick={close}>
          {say.cancel}
        </button>
        <ShowHand seat={seat} />
      </div>
    </Dialog>
  );
}
