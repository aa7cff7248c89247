/** The chance of survival before and after each option. It is fetched for every decision while hints are on. */
import { effect, signal } from "@preact/signals";
import { request } from "../../api/client";
import { serverInfo } from "../../api/serverInfo";
import type { Aim, Option, Sheet, Survival } from "../../api/types";
import { notify } from "../../ui/notices";
import { Solver } from "./sheets/solver";
import type { DiceSession } from "./tray";

/** Chances this close differ only by rounding. */
const EQUAL = 1 - 1e-6;

export class HintLoader {
  readonly open = signal(false);
  readonly aim = signal<Aim>("survival");
  readonly solver = new Solver();
  private readonly given = signal<Survival | null>(null);
  private asked = "";

  constructor(private readonly session: DiceSession) {
    effect(() => {
      const { id, revision, status, entry } = session.scene.value;
      const solved = this.solver.status.value?.state === "solved";
      const question = `tables/${id}/survival?aim=${this.aim.value}`;
      const key = `${question} ${revision} ${solved}`;
      if (!this.open.value || status !== "playing" || entry || key === this.asked) return;
      this.asked = key;
      const keep = (answer: Survival) => {
        if (key === this.asked) this.given.value = answer;
      };
      request<Survival>(question).then(keep, (problem) => {
        if (key !== this.asked || session.scene.value.status !== "playing") return;
        notify(problem);
        this.toggle();
      });
    });
  }

  toggle() {
    this.asked = "";
    this.open.value = !this.open.value;
    if (!this.open.value || !serverInfo.value.host) return this.solver.watch(null);
    request<Sheet>(`tables/${this.session.scene.value.id}/sheet`).then((sheet) => this.solver.watch(sheet), notify);
  }

  /** The latest, which may be of an earlier position. */
  get latest(): Survival | null {
    return this.open.value ? this.given.value : null;
  }

  /** For the position on show. */
  get advice(): Survival | null {
    const { latest, session } = this;
    return session.controls && latest?.revision === session.scene.value.revision ? latest : null;
  }

  /** The chance after the best of some options, and whether no other move does better. */
  after(...options: (Option | undefined)[]): { chance: number; best: boolean } | null {
    const { advice } = this;
    const chances = options.flatMap((option) => advice?.options[option?.moves[0] ?? ""] ?? []);
    if (!advice || !chances.length) return null;
    const chance = Math.max(...chances);
    return { chance, best: chance >= advice.chance * EQUAL };
  }
}
