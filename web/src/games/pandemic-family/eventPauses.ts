/**
 * When to stop for Events. The server stops at every window; this closes those that the player does not want,
 * but only after a moment in which they can say "wait", and never while they are looking elsewhere.
 */
import { signal } from "@preact/signals";
import { pauses, SPEEDS, speed } from "../../browser/preferences";
import type { CardSession } from "./cardSession";

const GRACE_MS = 900;
const SHORTEST_GRACE_MS = 700;

export class EventPauses {
  /** Stop at the next window. */
  readonly waiting = signal(false);
  /** The grace now running, in milliseconds. */
  readonly passing = signal(0);
  onWait = () => {};
  private everyWindow = false;
  private timer = 0;

  constructor(private readonly session: CardSession) {
    if (!session.connection) session.onSettled = () => this.arrive(); // online, the server does this
  }

  /** `everyWindow` lasts for the rest of this turn. */
  continue(everyWindow = false) {
    this.everyWindow ||= everyWindow;
    this.stopPassing();
    this.session.play({ moves: ["continue"] });
  }

  wait() {
    this.waiting.value = this.session.blocked.value || Boolean(this.session.scene.value.bots?.due);
    this.onWait();
    this.stopPassing();
  }

  stopPassing() {
    clearTimeout(this.timer);
    this.passing.value = 0;
  }

  private arrive() {
    const { controls, revision, bots, lesson, next_entry } = this.session.scene.value;
    this.stopPassing();
    if (controls?.acting) this.everyWindow = this.waiting.value = false;
    if (!controls?.window || bots?.due || bots?.asking || lesson || next_entry) return;
    const chosen = pauses.value === "all" || (pauses.value === "matters" && controls.window.matters);
    // An Event's last step may be any of these. Cubes that go once the game has gone on are not one.
    const recent = this.session.recent.value;
    const justPlayed =
      recent[0]?.kind === "cubes-removed" ||
      recent.some((news) => /event-played|put-back|banished|samples-returned/.test(news.kind));
    const asked = this.waiting.value || this.everyWindow;
    this.waiting.value = false;
    if (chosen || asked || justPlayed || this.distracted()) return;
    this.passing.value = Math.max(SHORTEST_GRACE_MS, GRACE_MS * SPEEDS[speed.value]);
    this.timer = setTimeout(() => {
      const unchanged = this.session.scene.value.revision === revision && !this.session.busy.value;
      if (!unchanged || this.distracted()) return this.stopPassing();
      this.session.play({ moves: ["continue"], passing: true }).then((made) => made || this.stopPassing());
    }, this.passing.value);
  }

  private distracted(): boolean {
    return document.hidden || isOccupied();
  }
}

export const isOccupied = () =>
  document.querySelector("dialog, .move-box:focus-within, .hints, .analysis, .own-line") !== null;
