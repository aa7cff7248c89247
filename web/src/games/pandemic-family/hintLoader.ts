/** Hints: fetched while the panel is open, and followed a step at a time or at once. */
import { effect, signal } from "@preact/signals";
import { request } from "../../api/client";
import type { Hints, HintView } from "../../api/types";
import { notify } from "../../ui/notices";
import type { CardSession } from "./cardSession";

export class HintLoader {
  readonly open = signal(false);
  readonly chosen = signal(0);
  private readonly given = signal<Hints | null>(null);
  private askedAt = 0;
  private asking?: AbortController;

  constructor(private readonly session: CardSession) {
    let madeFrom = session.scene.peek().looking;
    effect(() => {
      const { revision, status, looking, entry } = session.scene.value;
      if (status !== "playing" || entry || session.analyser.open.value) return this.close();
      // A hint is made from the hand on the screen, and goes when that does.
      if (madeFrom !== looking) this.forget();
      madeFrom = looking;
      if (!this.open.value || session.busy.value || this.advice || this.askedAt === revision) return;
      this.askedAt = revision;
      this.asking?.abort();
      this.asking = new AbortController();
      const stopped = this.asking.signal;
      request<Hints>(`${session.path}/hints?${session.lookQuery}`, undefined, stopped).then(
        (answer) => {
          if (stopped.aborted) return;
          this.chosen.value = 0;
          this.given.value = answer;
        },
        (problem) => {
          if (stopped.aborted) return;
          notify(problem);
          this.close();
        },
      );
    });
  }

  /** For the position on show. */
  get advice(): Hints | null {
    const given = this.given.value;
    return this.open.value && given?.revision === this.session.scene.value.revision ? given : null;
  }

  get hint(): HintView | undefined {
    return this.advice?.hints[this.chosen.value];
  }

  private forget() {
    this.close();
    this.given.value = null;
  }

  /** It also stops the search, if that is still going. */
  close() {
    this.asking?.abort();
    this.open.value = false;
    this.askedAt = 0;
  }

  /** Make so many of the chosen hint's steps. The rest of it stays on show. */
  async follow(wanted: number) {
    const [advice, hint] = [this.advice, this.hint];
    if (!advice || !hint) return;
    // A card in a private hand is asked for as a move of its own.
    const isPrivate = this.session.scene.value.settings.private_hands;
    const asks = hint.steps.findIndex(({ moves }) => isPrivate && moves[0]?.startsWith("take "));
    const count = asks < 0 ? wanted : Math.min(wanted, Math.max(1, asks));
    const steps = hint.steps.slice(count);
    const moves = hint.steps.slice(0, count).flatMap((step) => step.moves);
    // Online, a window is closed by everybody.
    if (this.session.connection && moves.length > 1 && moves.at(-1) === "continue") moves.pop();
    if (this.session.scene.value.advice?.may_suggest) {
      this.close();
      await this.session.suggest(moves);
      return;
    }
    // After dice the panel stays open, and the rest of the turn is planned afresh.
    if (!steps.length && !hint.after_dice.length) this.close();
    const rest = { ...advice, revision: advice.revision + 1, hints: [{ ...hint, steps }] };
    const keep = effect(() => {
      if (!steps.length || this.session.scene.value.revision !== rest.revision) return;
      this.chosen.value = 0;
      this.given.value = rest;
    });
    if (!(await this.session.play({ moves }))) this.given.value = advice;
    keep();
  }
}
