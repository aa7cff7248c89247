/** Lets the bots move, one move at a time, and never while a person is in the middle of something. */
import { effect, signal } from "@preact/signals";
import { SPEEDS, speed } from "../../browser/preferences";
import type { CardSession } from "./cardSession";
import { type EventPauses, isOccupied } from "./eventPauses";

const MOVE_MS = 1100;
/** Whatever the speed, somebody who could play an Event has this long before each of a bot's actions. */
const SHORTEST_GRACE_MS = 700;
const RETRY_MS = 300;

export class BotPacer {
  readonly paused = signal(false);
  readonly stop: () => void;
  private timer = 0;

  constructor(
    private readonly session: CardSession,
    eventPauses: EventPauses,
    isEngaged: () => boolean,
  ) {
    eventPauses.onWait = () => {
      this.paused.value = true;
    };
    session.played.subscribe(() => {
      this.paused.value = false;
    });
    this.stop = effect(() => {
      const { bots, controls, looking, deciding, bot_waits } = session.scene.value;
      const held = bot_waits || (this.paused.value && !controls?.window) || (looking && looking !== deciding);
      if (bots?.due && !session.connection && !held && !session.busy.value && session.online.value && !isEngaged())
        this.after(this.delay());
      return () => clearTimeout(this.timer);
    });
  }

  private delay(): number {
    const { controls, board, bots, settings } = this.session.scene.value;
    if (controls?.window || controls?.mid_move || settings.companion) return 0;
    const theirs = board.seats.filter((_, seat) => !bots?.levels[`p${seat + 1}`]);
    const holds = (card: string) => theirs.some(({ hand, stored }) => !hand || stored === card || hand.includes(card));
    const grace = Object.keys(controls?.events ?? {}).some(holds) ? SHORTEST_GRACE_MS : 0;
    return Math.max(grace, MOVE_MS * SPEEDS[speed.value]);
  }

  private after(milliseconds: number) {
    this.timer = setTimeout(async () => {
      if (isOccupied()) return this.after(RETRY_MS);
      const { controls } = this.session.scene.value;
      const decided = await this.session.letBotDecide(!controls?.acting);
      if (!decided && this.session.online.value) this.paused.value = true;
    }, milliseconds);
  }
}
