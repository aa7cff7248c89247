/** Narrows a set of options one part at a time (a pawn, a city, a card, a number) until one is left to play. */

import { batch, computed, effect, signal } from "@preact/signals";
import { request } from "../../api/client";
import type { CardsOnOffer, Option } from "../../api/types";
import { isTouch } from "../../ui/input";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import type { CardSession } from "./cardSession";

const FACETS = ["seat", "city", "colour", "free", "samples", "role", "card", "face", "number"] as const;
export type Facet = (typeof FACETS)[number];

export interface Choice {
  /** What is asked next: one part of the options, or something that has a panel of its own. */
  asks: Facet | "way" | "event" | "journey" | "price";
  options: Option[];
  /** The Event, action or city that it is about. */
  about?: string;
  /** How many cards are still to be chosen for a price. */
  owed?: number;
  /** Whether only some of the cards will do, as this is the first. */
  isFirstCard?: boolean;
}

export interface LitCity {
  options: Option[];
  /** In actions; none when the city is a target rather than a destination. */
  cost?: number;
  needsCard: boolean;
}

/** The city that is being read or chosen. */
export interface Selected {
  city: string;
  /** The way there that is on show, if there is one. */
  journey?: Option;
  /** Why the pawn cannot go there, or not with everybody. */
  why?: string;
}

/** Who goes on the one journey that is being chosen. Unless the player says otherwise: the active pawn, with every legion. */
interface Travellers {
  seat?: string;
  legions?: number;
  band?: string;
}

/** A price of which some cards have been chosen. */
type Payment = Option & { paid?: string[] };

const PASSING = ["give", "take", "trade", "obtain"];
/** These are shown before they are made, even if there is nothing to choose. */
const WORTH_A_LOOK = ["battle", "release", ...PASSING];

export const distinct = <Value>(values: Value[]) => [...new Set(values)];

/** Free ways come first, as a card is dearer than an action. */
const byThrift = (a: Option, b: Option) => Number(!!a.spends) - Number(!!b.spends) || (a.cost ?? 0) - (b.cost ?? 0);

const byCity = (options: Option[]) =>
  distinct(options.map((option) => option.city ?? "")).map(
    (city) => [city, options.filter((option) => option.city === city)] as const,
  );

const mostLegions = (journeys: Option[]) => Math.max(0, ...journeys.map((journey) => journey.number ?? 0));

function waysWith(journeys: Option[], { band = "", legions = Infinity }: Travellers): Option[] {
  const ofBand = journeys.filter((journey) => (journey.band ?? "") === band);
  const number = Math.min(legions, mostLegions(ofBand));
  return ofBand.filter((journey) => (journey.number ?? 0) === number).sort(byThrift);
}

function nextQuestion(options: Option[], about?: string): Choice {
  if (PASSING.includes(options[0]?.verb ?? "")) return { asks: "way", options, about };
  const open = FACETS.find((facet) => distinct(options.map((option) => option[facet])).length > 1);
  const only = FACETS.find((facet) => options[0]?.[facet] !== undefined);
  return { asks: open ?? only ?? "card", options, about };
}

export class Chooser {
  private readonly begun = signal<Choice | null>(null);
  private readonly city = signal<string | null>(null);
  private readonly travellers = signal<Travellers>({});

  constructor(
    private readonly session: CardSession,
    /** While a hint has the dock and the map, cities are only read. */
    private readonly isHinting: () => boolean,
  ) {
    let seen = session.scene.peek();
    effect(() => {
      const scene = session.scene.value;
      const suggests = scene.advice?.suggesting !== seen.advice?.suggesting;
      if (scene.revision !== seen.revision || scene.looking !== seen.looking || suggests) this.cancel();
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
    this.ask(null);
  }

  /** Nothing of an earlier question outlasts it. */
  private ask(choice: Choice | null) {
    batch(() => {
      this.begun.value = choice;
      this.city.value = null;
      this.travellers.value = {};
    });
  }

  beginEvent(card: string, options: Option[]) {
    this.ask({ asks: "event", options, about: card });
  }

  beginAction(id: string, options: Option[]) {
    if (WORTH_A_LOOK.includes(options[0]?.verb ?? "")) this.ask(nextQuestion(options, id));
    else this.narrow(options, id);
  }

  narrow(options: Option[], about = this.choice?.about) {
    const [option] = options;
    if (!option) return;
    // Where there is a choice of cards, the game asks for it. Where there is none, they are shown before they go.
    const spendsUnasked = option.price !== undefined && option.price === option.spends?.length;
    if (options.length > 1) this.ask(nextQuestion(options, about));
    else if (spendsUnasked) this.ask({ asks: "price", options, about });
    else if (option.price && this.session.scene.value.settings.private_hands) this.askForPayment(option, about);
    else this.play(option);
  }

  /** A private hand pays in one go and in the usual order, so that nobody can tell that it had a choice. */
  private askForPayment(option: Payment, about?: string) {
    const { spends = [], price = 0, pays_first: firsts = [], paid = [] } = option;
    const offered = firsts.length && !paid.length ? firsts : spends.filter((card) => !paid.includes(card));
    const options = offered.map((card): Payment => {
      const chosen = spends.filter((each) => each === card || paid.includes(each));
      const first = chosen.find((each) => firsts.includes(each));
      const named = [...(first && firsts.length > 1 ? [first] : []), ...chosen.filter((each) => each !== first)];
      const moves = [...option.moves.slice(0, 1), ...named.map((each) => `pay ${each}`)];
      return { ...option, card, price: price - 1, paid: chosen, moves };
    });
    this.ask({ asks: "card", options, about, owed: price, isFirstCard: offered === firsts });
  }

  /** A bot shows what it could hand over. A person is asked online, or is passed the screen. */
  private async askForCard({ seat = "", verb }: Option) {
    const { session } = this;
    const { revision, bots } = session.scene.value;
    if (!bots?.levels[seat]) {
      this.cancel();
      return session.connection
        ? session.connection.send("ask-for-card", { revision, seat, verb })
        : session.passTo(seat);
    }
    const { options } = await request<CardsOnOffer>(`${session.path}/offer/${seat}?verb=${verb}`);
    if (!options.length) notify(say.nothingToHandOver(session.scene.value.names[seat] ?? ""));
    else if (session.scene.value.revision === revision)
      this.ask({ asks: "way", options, about: verb === "obtain" ? verb : "share" });
  }

  play(option: Option, card?: string) {
    const isInPerson = !this.session.connection && !this.session.scene.value.bots?.levels[option.seat ?? ""];
    if (option.ask && (!option.card || isInPerson)) return void this.askForCard(option).catch(notify);
    const payment = card && (option.spends?.length ?? 0) > 1 ? [`pay ${card}`] : [];
    // A move that waits for somebody's yes leaves the game where it was.
    this.session.play({ moves: [...option.moves, ...payment] }).then((sent) => {
      if (sent && this.session.connection?.room.questions.length) this.cancel();
    });
  }

  get pawn(): string {
    return this.travellers.value.seat ?? this.session.scene.value.board.active;
  }

  private get journeys(): Option[] {
    return this.session.controls?.journeys ?? [];
  }

  /** Whether a city stands for a journey to it. */
  private get isTravelling(): boolean {
    return this.choice ? this.choice.asks === "journey" : !this.isHinting();
  }

  /** Also one that cannot leave, so that the page can say why. */
  get pawns(): string[] {
    const told = Object.keys(this.session.controls?.out_of_reach ?? {});
    return distinct([...told, ...this.journeys.map((journey) => journey.seat ?? "")]).sort();
  }

  private journeysTo(city: string | null): Option[] {
    const pawn = this.pawn;
    return this.journeys.filter((journey) => journey.city === city && journey.seat === pawn);
  }

  /** The bands that could follow to the selected city. */
  get bands(): string[] {
    return distinct(this.journeysTo(this.city.value).map((journey) => journey.band ?? ""));
  }

  get band(): string {
    return this.travellers.value.band ?? "";
  }

  /** The numbers of legions that could go to the selected city, beside the band. */
  get escorts(): number[] {
    const ofBand = this.journeysTo(this.city.value).filter((journey) => (journey.band ?? "") === this.band);
    return distinct(ofBand.map((journey) => journey.number ?? 0)).sort();
  }

  get legions(): number {
    return mostLegions(this.ways);
  }

  takeAlong(change: Travellers) {
    this.travellers.value = { ...this.travellers.value, ...change };
  }

  /** Every way to the selected city with the chosen travellers, the thriftiest first. */
  get ways(): Option[] {
    return this.choice?.asks === "journey" ? waysWith(this.journeysTo(this.city.value), this.travellers.value) : [];
  }

  get selected(): Selected | null {
    const city = this.city.value;
    if (!city) return null;
    const [journey] = this.ways;
    const reasons = this.isTravelling ? this.session.controls?.out_of_reach[this.pawn] : undefined;
    return { city, journey, why: reasons?.cities[city] ?? (journey ? undefined : reasons?.elsewhere) };
  }

  private readonly lit = computed(() => this.findLitCities());

  litCities(): Map<string, LitCity> {
    return this.lit.value;
  }

  private findLitCities(): Map<string, LitCity> {
    const choice = this.choice;
    const lit = new Map<string, LitCity>();
    if (choice?.asks === "city") {
      for (const [city, options] of byCity(choice.options)) lit.set(city, { options, needsCard: false });
    } else if (this.isTravelling) {
      const ofPawn = this.journeys.filter((journey) => journey.seat === this.pawn);
      for (const [city, journeys] of byCity(ofPawn)) {
        const options = waysWith(journeys, city === this.city.value ? this.travellers.value : {});
        lit.set(city, { options, cost: options[0]?.cost, needsCard: Boolean(options[0]?.spends) });
      }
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

  /**
   * A finger only ever selects a city, or lets go of it, and the dock confirms. A mouse or a key has read the city
   * already, so it acts at once where there is nothing to choose and no card to spend.
   */
  clickCity(city: string) {
    const travelling = this.isTravelling;
    const targets =
      this.choice?.asks === "city" && (this.canCancel || !this.isHinting())
        ? this.litCities().get(city)?.options
        : undefined;
    const journeys = travelling ? this.journeys.filter((journey) => journey.city === city) : [];
    const [only] =
      journeys.length === 1 && !this.session.controls?.out_of_reach[this.pawn]?.cities[city] ? journeys : [];
    if (!isTouch() && targets) return this.narrow(targets);
    if (!isTouch() && only?.seat === this.pawn && !only.spends) return this.play(only);
    if (city === this.city.value) return this.clickAgain ? this.play(this.clickAgain) : this.deselect();
    batch(() => {
      const { seat } = this.travellers.value;
      if (travelling) this.ask(journeys.length ? { asks: "journey", options: journeys, about: city } : null);
      if (journeys.length) this.travellers.value = { seat };
      this.city.value = city;
    });
  }

  /** The free way that a mouse takes by clicking the selected city once more. */
  get clickAgain(): Option | undefined {
    return isTouch() ? undefined : this.ways.find((way) => !way.spends);
  }

  deselect() {
    if (this.choice?.asks === "journey") this.cancel();
    else this.city.value = null;
  }
}
