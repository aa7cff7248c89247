import { Play } from "lucide-preact";
import { say } from "../../../words";
import { useGame } from "../context";

/** At a real table a bot waits for this while a person holds an Event, which they might play first. */
export function BotTurn() {
  const { session } = useGame();
  function play(oneMove: boolean) {
    session.skip();
    session.letBotDecide(false, oneMove);
  }
  return (
    <div class="ends">
      <button type="button" class="button" onClick={() => play(true)}>
        {say.companion.oneMove}
      </button>
      <button type="button" class="button primary" data-bot-turn onClick={() => play(false)}>
        <Play /> {say.companion.wholeTurn}
      </button>
    </div>
  );
}
