/** The bots in the dock: what one is doing, and what it asks. */
import { Pause, Play } from "lucide-preact";
import { tip } from "../../../ui/notices";
import { say, sentence } from "../../../words";
import { BotTurn } from "../companion/BotTurn";
import { useGame } from "../context";
import { SeatPawn } from "../panels/SeatPawn";

export function Speech() {
  const { session, names } = useGame();
  const { bots, deciding } = session.scene.value;
  const { speaker, intent } = bots ?? {};
  if (!speaker || !intent) return null;
  return (
    <span class="speech" role="status">
      {speaker !== deciding && <SeatPawn seat={speaker} />}
      <span class="unseen">{names.of(speaker)}:</span>
      <q>{sentence(intent)}</q>
    </span>
  );
}

function Remarks() {
  const { session, botPacer } = useGame();
  const { bots, board } = session.scene.value;
  // Until it has moved, the bot whose turn it is has said nothing.
  const stale = bots?.speaker !== board.active && board.actions === 4 && !bots?.asking;
  return (
    <div class="remarks">
      {!stale && <Speech />}
      <small>{botPacer.paused.value ? say.paused : bots?.shallow && say.shallow}</small>
    </div>
  );
}

export function BotAtWork() {
  const { session, botPacer, eventPauses } = useGame();
  const paused = botPacer.paused.value;
  function toggle() {
    if (!paused) return eventPauses.wait();
    botPacer.paused.value = eventPauses.waiting.value = false;
  }
  if (session.scene.value.bot_waits) {
    return (
      <>
        <Remarks />
        <BotTurn />
      </>
    );
  }
  return (
    <>
      <Remarks />
      <div class="ends">
        <button type="button" class={`button wait ${paused ? "primary" : ""}`} data-keeps-pace onClick={toggle}>
          {paused ? <Play /> : <Pause />} {paused ? say.resume : say.pause}
        </button>
      </div>
    </>
  );
}

export function Replies({ kind, onReply }: { kind: string; onReply: (reply: "yes" | "no" | "always") => void }) {
  const always = say.alwaysAbout[kind];
  return (
    <div class="ends">
      <button type="button" class="button" onClick={() => onReply("no")}>
        {say.refuse}
      </button>
      {always && (
        <button type="button" class="button" {...tip(always, false)} onClick={() => onReply("always")}>
          {say.alwaysAllow}
        </button>
      )}
      <button type="button" class="button primary" onClick={() => onReply("yes")}>
        {say.allow}
      </button>
    </div>
  );
}

export function Consent() {
  const { session } = useGame();
  return (
    <>
      <Remarks />
      <Replies kind={session.scene.value.bots?.asking?.kind ?? "pawn"} onReply={(reply) => session.answer(reply)} />
    </>
  );
}
