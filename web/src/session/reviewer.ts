/** The review of a game that is over: fetched when it is opened, and shown a turn at a time on the table's own board. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { openTable, request } from "../api/client";
import type { HintView, ReviewedTurn, ReviewProgress, ReviewView } from "../api/types";
import { notify } from "../ui/notices";

const POLL_MS = 400;

/** What a review needs of its session. */
interface Reviewed {
  readonly path: string;
  readonly connection?: unknown;
  readonly scene: ReadonlySignal<{ id: string; moment?: number }>;
  showMoment(step: number): void;
}

export class Reviewer {
  readonly open = signal(false);
  readonly review = signal<ReviewView | null>(null);
  readonly progress = signal<ReviewProgress>({ progress: 0, compiling: false });
  readonly chosen = signal<ReviewedTurn | null>(null);
  /** Whether it has been opened, after which the end screen need not come up again. */
  seen = false;
  private timer = 0;
  private asking?: AbortController;

  constructor(private readonly session: Reviewed) {}

  /** Only once the board shows the position that it is for. */
  get hint(): HintView | undefined {
    const turn = this.chosen.value;
    return turn?.step === this.session.scene.value.moment ? turn?.hint : undefined;
  }

  async begin() {
    this.open.value = this.seen = true;
    this.asking = new AbortController();
    const stopped = this.asking.signal;
    try {
      const answer = await request<ReviewView | ReviewProgress>(`${this.session.path}/review`, undefined, stopped);
      if (stopped.aborted) return;
      if ("progress" in answer) {
        this.progress.value = answer;
        this.timer = setTimeout(() => this.begin(), POLL_MS);
        return;
      }
      this.review.value = answer;
      this.choose(answer.turns.find(({ turn }) => turn === answer.moments[0]) ?? answer.turns[0]);
    } catch (problem) {
      if (stopped.aborted) return;
      notify(problem);
      this.close();
    }
  }

  choose(turn?: ReviewedTurn) {
    if (!turn) return;
    this.chosen.value = turn;
    this.session.showMoment(turn.step);
  }

  close() {
    // Online, others may be waiting for the same review.
    if (this.open.peek() && !this.review.peek() && !this.session.connection)
      request(`${this.session.path}/review/stop`, {}).catch(() => {});
    this.asking?.abort();
    clearTimeout(this.timer);
    this.open.value = false;
    this.review.value = this.chosen.value = null;
  }

  retry(newDeal: boolean) {
    const body = { step: this.chosen.value?.first_step, new_deal: newDeal };
    openTable(`tables/${this.session.scene.value.id}/retry`, body).catch(notify);
  }
}
