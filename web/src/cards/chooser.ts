/** Narrows a set of options one part at a time (a pawn, a city, a card, a number) until one is left to play. */
import { computed, effect, signal } from "@preact/signals";
import { request } from "../api";
import type { Option } from "../types";
import { notify } from "../ui/notices";
import { say } from "../words";
import type { CardSession } from "./context";

const FACETS = ["seat", "city", "colour", "free", "card", "face", "number"] as const;
export type Facet = (typeof FACETS)[number];

export interface Choice {
  /** What is asked next: one part of the options, or something that has a panel of its own. */
  asks: Facet | "way" | "event" | "journey" | "price";
  options: Option[];
  /** The Event, action or city that it is about. */
  about?: string;
  /** How many cards are still to be chosen for a price. */
  owed?: number;
}

export interface LitCity {
  options: Option[];
  /** In actions; none when the city is a target rather than a destination. */
  cost?: number;
  needsCard: boolean;
}

const PASSING = ["give", "take", "trade"];

export const distinct = <Value>(values: Value[]) => [...new Set(values)];

function nextQuestion(options: Option[], about?: string): Choice {
  if (PASSING.includes(options[0]?.verb ?? "")) return { asks: "way", options, about };
  const open = FACETS.find((facet) => distinct(options.map((option) => option[facet])).length > 1);
  const only = FACETS.find((facet) => options[0]?.[facet] !== undefined);
  return { asks: open ?? only ?? "card", options, about };
}

export class Chooser {
  private readonly begun = signal<Choice | null>(null);
  /** The pawn that a click on a city moves, if not the active one; and who goes with it. */
  readonly otherPawn = signal<string | null>(null);
  readonly wantedLegions = signal(3);
  readonly band = signal("");

  constructor(private readonly session: CardSession) {
    let seen = session.scene.peek();
    effect(() => {
      const scene = session.scene.value;
      if (scene.revision !== seen.revision || scene.advice?.suggesting !== seen.advice?.suggesting)
        this.begun.value = null;
      if (scene.looking !== seen.looking) this.begun.value = null;
      if (scene.board.turn !== seen.board.turn) {
        this.otherPawn.value = null;
        this.wantedLegions.value = 3;
        this.band.value = "";
      }
      seen = scene;
    });
  }

  /** The choice that the player began, or else the one that the game is asking for. */
  get choice(): Choice | null {
    const controls = this.session.controls;
    if (!controls) return null;
    return this.begun.value ?? (controls.asked.length ? nextQuestion(controls.asked) : null);
  }

  get canCancel() {
    return this.begun.value !== null;
  }

  cancel() {
    this.begun.value = null;
  }

  beginEvent(card: string, options: Option[]) {
    this.begun.value = { asks: "event", options, about: card };
  }

  beginAction(id: string, options: Option[]) {
    const worthALook = options[0]?.verb === "battle" || PASSING.includes(options[0]?.verb ?? "");
    if (worthALook) this.begun.value = nextQuestion(options, id);
    else this.narrow(options, id);
  }

  narrow(options: Option[], about = this.choice?.about) {
    const [option] = options;
    if (!option) return;
    // Where there is a choice of cards, the game asks for it. Where there is none, they are shown before they go.
    const spendsUnasked = option.price !== undefined && option.price === option.spends?.length;
    if (options.length > 1) this.begun.value = nextQuestion(options, about);
    else if (spendsUnasked) this.begun.value = { asks: "price", options, about };
    else if (option.price && this.session.scene.value.settings.private_hands) this.askForPayment(option, about);
    else this.play(option);
  }

  /** A private hand pays in one go and in the usual order, so that nobody can tell that it had a choice. */
  private askForPayment(option: Option, about?: string) {
    const { moves, spends = [], price = 0 } = option;
    const options = spends
      .filter((card) => !moves.includes(`pay ${card}`))
      .map((card) => {
        const paid = spends.filter((each) => each === card || moves.includes(`pay ${each}`));
        return {
          ...option,
          card,
          price: price - 1,
          moves: [...moves.slice(0, 1), ...paid.map((each) => `pay ${each}`)],
        };
      });
    this.begun.value = { asks: "card", options, about, owed: price };
  }

  /** A bot shows what it could hand over. A person is asked online, or is passed the screen. */
  private async askForCard({ seat = "" }: Option) {
    const { session } = this;
    const { revision, bots } = session.scene.value;
    if (!bots?.levels[seat]) {
      this.cancel();
      return session.line ? session.line.send("ask-for-card", { revision, seat }) : session.passTo(seat);
    }
    const { options } = await request<{ options: Option[] }>(`${session.path}/offer/${seat}`);
    if (!options.length) notify(say.nothingToHandOver(session.scene.value.names[seat] ?? ""));
    else if (session.scene.value.revision === revision) this.begun.value = { asks: "way", options, about: "share" };
  }

  play(option: Option, card?: string) {
    const isInPerson = !this.session.line && !this.session.scene.value.bots?.levels[option.seat ?? ""];
    if (option.ask && (!option.card || isInPerson)) return void this.askForCard(option).catch(notify);
    const payment = card && (option.spends?.length ?? 0) > 1 ? [`pay ${card}`] : [];
    // A move that waits for somebody's yes leaves the game where it was.
    this.session.play({ moves: [...option.moves, ...payment] }).then((sent) => {
      if (sent && this.session.line?.room.questions.length) this.cancel();
    });
  }

  get pawn(): string {
    return this.otherPawn.value ?? this.session.scene.value.board.active;
  }

  private get journeys(): Option[] {
    return this.session.controls?.journeys ?? [];
  }

  get pawns(): string[] {
    return distinct(this.journeys.map((journey) => journey.seat ?? "")).sort();
  }

  get bands(): string[] {
    return distinct(this.journeys.map((journey) => journey.band ?? ""));
  }

  get chosenBand(): string {
    return this.bands.includes(this.band.value) ? this.band.value : "";
  }

  private get journeysOfBand(): Option[] {
    const [pawn, band] = [this.pawn, this.chosenBand];
    return this.journeys.filter((journey) => journey.seat === pawn && (journey.band ?? "") === band);
  }

  get escorts(): number[] {
    return distinct(this.journeysOfBand.map((journey) => journey.number ?? 0)).sort();
  }

  get legions(): number {
    return Math.min(this.wantedLegions.value, Math.max(0, ...this.escorts));
  }

  private readonly lit = computed(() => this.findLitCities());

  litCities(): Map<string, LitCity> {
    return this.lit.value;
  }

  private findLitCities(): Map<string, LitCity> {
    const [choice, legions] = [this.choice, this.legions];
    const targeting = choice?.asks === "city";
    const travelling = !choice || choice.asks === "journey";
    const journeys = travelling ? this.journeysOfBand.filter((journey) => (journey.number ?? 0) === legions) : [];
    const lit = new Map<string, LitCity>();
    for (const city of distinct((targeting ? choice.options : journeys).map((option) => option.city ?? ""))) {
      const options = (targeting ? choice.options : journeys).filter((option) => option.city === city);
      const free = options.filter((option) => !option.spends).toSorted((a, b) => (a.cost ?? 0) - (b.cost ?? 0));
      lit.set(city, { options, cost: (free[0] ?? options[0])?.cost, needsCard: !targeting && !free.length });
    }
    return lit;
  }

  /** Answer a question about cards. An Event that is about to be discarded may be played instead. */
  clickCard(card: string) {
    const options = this.choice?.options.filter((option) => option.card === card) ?? [];
    const plays = options[0]?.verb === "discard" ? (this.session.controls?.events[card]?.options ?? []) : [];
    if (plays.length) this.beginEvent(card, [...plays, ...options]);
    else this.narrow(options);
  }

  /** A free single step is made at once. A card is offered only where it would save an action. */
  clickCity(city: string) {
    const lit = this.litCities().get(city);
    if (!lit) return;
    if (lit.cost === undefined) return this.narrow(lit.options);
    const walk = lit.options.find((option) => !option.spends && option.cost === lit.cost);
    const fares = lit.options.filter((option) => option.spends && (!walk || (option.cost ?? 0) < (walk.cost ?? 0)));
    if (walk && !fares.length) this.play(walk);
    else this.begun.value = { asks: "journey", options: walk ? [walk, ...fares] : fares, about: city };
  }
}
