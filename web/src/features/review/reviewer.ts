/** The review of a game that is over: fetched when it is opened, and shown a turn at a time on the table's own board. */
import { signal } from "@preact/signals";
import { openTable, request } from "../../api/client";
import type { Hint, Option } from "../../api/types";
import type { AnySession } from "../../table/session";
import { notify } from "../../ui/notices";

export interface ReviewedTurn {
  turn: number;
  seat: string;
  win_chance: number;
  loss: number;
  luck: number;
  corrected: number;
  mistake: boolean;
  /** Of a mistake, the weightiest first. */
  reasons?: string[];
  first_step: number;
  /** Where its mistake began, or else it did. */
  step: number;
  /** The better line: with cards a hint, and with dice a plan. */
  hint?: Hint;
  plan?: Option[];
}

export interface Review {
  exact: boolean;
  same_deal: boolean;
  loss: number;
  luck: number;
  moments: number[];
  turns: ReviewedTurn[];
}

interface Progress {
  progress: number;
  compiling: boolean;
}

const POLL_MS = 400;

export class Reviewer {
  readonly open = signal(false);
  readonly review = signal<Review | null>(null);
  readonly progress = signal<Progress>({ progress: 0, compiling: false });
  readonly chosen = signal<ReviewedTurn | null>(null);
  /** Whether it has been opened, after which the end screen need not come up again. */
  seen = false;
  private timer = 0;

  constructor(private readonly session: AnySession) {}

  /** Only once the board shows the position that it is for. */
  get hint(): Hint | undefined {
    const turn = this.chosen.value;
    return turn?.step === this.session.scene.value.moment ? turn?.hint : undefined;
  }

  async begin() {
    this.open.value = this.seen = true;
    try {
      const answer = await request<Review | Progress>(`${this.session.path}/review`);
      if (!this.open.value) return;
      if ("progress" in answer) {
        this.progress.value = answer;
        this.timer = setTimeout(() => this.begin(), POLL_MS);
        return;
      }
      this.review.value = answer;
      this.choose(answer.turns.find(({ turn }) => turn === answer.moments[0]) ?? answer.turns[0]);
    } catch (problem) {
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
    clearTimeout(this.timer);
    this.open.value = false;
    this.review.value = this.chosen.value = null;
  }

  retry(newDeal: boolean) {
    const body = { step: this.chosen.value?.first_step, new_deal: newDeal };
    openTable(`tables/${this.session.scene.value.id}/retry`, body).catch(notify);
  }
}
