/** One sheet as the server sees it: what is wrong with it, or how far it is solved. */
import { batch, signal } from "@preact/signals";
import { Refusal, request } from "../../../api/client";
import type { Sheet, SolveStatus } from "../../../api/types";
import { notify } from "../../../ui/notices";

const POLL_MS = 1000;

export class Solver {
  readonly status = signal<SolveStatus | null>(null);
  readonly problem = signal("");
  private sheet: Sheet | null = null;
  private timer = 0;
  private questions = 0;

  /** `null` stops watching. The solve goes on. */
  watch(sheet: Sheet | null, delay = 0) {
    this.sheet = sheet;
    this.questions++;
    clearTimeout(this.timer);
    if (sheet) this.timer = setTimeout(() => this.ask(sheet), delay);
  }

  async start() {
    if (this.sheet) await request("sheet/solve", this.sheet).catch(notify);
    this.watch(this.sheet);
  }

  async stop() {
    await request("sheet/stop", {}).catch(notify);
    this.watch(this.sheet);
  }

  private async ask(sheet: Sheet) {
    const question = this.questions;
    const answer = await request<{ solve: SolveStatus }>("sheet/check", sheet).catch((refusal: Refusal) => refusal);
    if (question !== this.questions) return;
    const refused = answer instanceof Refusal;
    batch(() => {
      this.status.value = refused ? null : answer.solve;
      this.problem.value = refused ? answer.message : "";
    });
    if (refused ? !answer.status : answer.solve.state === "solving") this.watch(sheet, POLL_MS);
  }
}
