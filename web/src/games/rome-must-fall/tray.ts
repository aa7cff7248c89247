/** The dice in hand: which is selected, and which is being dragged. */
import { effect, signal } from "@preact/signals";
import type { DiceBoard, DiceControls, Option } from "../../api/types";
import type { Session } from "../../session/session";
import { isDragging } from "../../ui/input";
import type { Point } from "../../ui/map/layout";

export type DiceSession = Session<DiceBoard, DiceControls>;

export interface HeldDie {
  colour: string;
  value: number;
}

export class Tray {
  private readonly chosen = signal<number | null>(null);
  readonly dragging = signal<Point | null>(null);

  constructor(private readonly session: DiceSession) {
    effect(() => {
      if (session.scene.value) this.chosen.value = null;
    });
  }

  get dice(): HeldDie[] {
    return Object.entries(this.session.board.value.dice).flatMap(([colour, values]) =>
      values.map((value) => ({ colour, value })),
    );
  }

  /** Until the player picks one it is the highest, so that a turn can be six taps on trackers. */
  get selectedPlace(): number {
    const values = this.dice.map((die) => die.value);
    return this.session.controls ? (this.chosen.value ?? values.lastIndexOf(Math.max(...values))) : -1;
  }

  get selected(): HeldDie | undefined {
    return this.dice[this.selectedPlace];
  }

  select(place: number) {
    this.chosen.value = place;
  }

  options(verb: string): Option[] {
    return this.session.controls?.options.filter((option) => option.verb === verb) ?? [];
  }

  assignment(tracker?: string): Option | undefined {
    return this.options("assign").find(
      (option) => option.tracker === tracker && option.number === this.selected?.value,
    );
  }

  grab(place: number) {
    this.select(place);
    const stop = new AbortController();
    const follow = (event: PointerEvent) => {
      if (isDragging(event)) this.dragging.value = { x: event.x, y: event.y };
    };
    const drop = (up: PointerEvent) => {
      stop.abort();
      const over = document.elementFromPoint(up.clientX, up.clientY)?.closest<HTMLElement>("[data-tracker]");
      const option = this.dragging.value && up.type === "pointerup" && this.assignment(over?.dataset.tracker);
      this.dragging.value = null;
      if (option) this.session.play({ moves: option.moves });
    };
    addEventListener("pointermove", follow, stop);
    addEventListener("pointerup", drop, stop);
    addEventListener("pointercancel", drop, stop);
  }
}
