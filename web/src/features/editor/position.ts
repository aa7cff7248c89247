/** A position as docs/formats.md gives it, and the changes that the editor makes to one. The server judges the result. */

import type { CardFacts, Counts, GameName, Sheet } from "../../api/types";
import { cityCards } from "../../games/pandemic-family/display";

export interface EditedSeat {
  role: string;
  city: string;
  hand: string[];
  stored?: string | null;
}

// biome-ignore lint/suspicious/noExplicitAny: the two card games name the same fields differently
export type Position = { game: GameName; seats: EditedSeat[]; cubes: never; sheet?: Sheet } & Record<string, any>;

export interface Draft {
  position: Position;
  /** Once it is given, the server cuts the Player deck's piles afresh. */
  crises_left: number | null;
  /** Of the game that the draft corrects, if any. */
  revision?: number;
}

export type Edit = (change: (position: Position, draft: Draft) => void) => void;

const FIELDS = {
  pandemic: { bases: "stations", settled: "cured", damage: "outbreaks", crises: "epidemics", threat: "infection" },
  "fall-of-rome": { bases: "forts", settled: "allies", damage: "decline", crises: "revolts", threat: "barbarian" },
};

export const fieldsOf = ({ game }: Position) => FIELDS[game as keyof typeof FIELDS];
export const cubesOf = (position: Position): Record<string, Counts> => position.cubes;

export function blank(game: keyof typeof FIELDS, facts: CardFacts): Draft {
  const { bases, settled, damage, crises, threat } = FIELDS[game];
  const [roman, cards] = [game === "fall-of-rome", cityCards(facts)];
  const city = roman ? "roma" : "atlanta";
  const discards = cards.filter((card) => card.startsWith("roma/"));
  const position = {
    ...{ game, version: 1, active: "p1", actions: 4, turn: 1, cubes: {}, discard: [], piles: [] },
    ...{ [bases]: [city], [settled]: [], [damage]: 0, [crises]: 0, [`${threat}_removed`]: [] },
    [`${threat}_deck`]: [cards.filter((card) => !discards.includes(card))],
    [`${threat}_discard`]: discards,
    seats: facts.roles.slice(0, 2).map((role) => ({ role, city, hand: [] })),
    unseen: roman ? cards : [...cards, ...facts.events],
    ...(roman && {
      legions: {},
      unseen_events: facts.events,
      hidden_events: facts.events_in_deck?.[2],
      treasury: null,
      top: null,
    }),
  };
  return { position: position as never, crises_left: facts.crises[facts.usual_difficulty] ?? 0 };
}

export const toggled = (list: string[], item: string) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export function crisesLeft({ position, crises_left }: Draft): number {
  const piles: Record<string, unknown>[] = position.piles;
  return crises_left ?? piles.filter((pile) => pile.epidemic || pile.revolt).length;
}

/** How many crises each difficulty has. A position that names its `rules` is of Caput Mundi before it had its own. */
export const crisesByLevel = (position: Position, facts: CardFacts) =>
  (position.caput_mundi && !position.rules && facts.caput_mundi_crises) || facts.crises;

const crisesDrawn = (position: Position) => position[fieldsOf(position).crises] + Number(position.top === "revolt");

/** The one that has just so many crises, if any has. */
export function difficultyOf(draft: Draft, facts: CardFacts): string | undefined {
  const total = crisesDrawn(draft.position) + crisesLeft(draft);
  return Object.entries(crisesByLevel(draft.position, facts)).find(([, crises]) => crises === total)?.[0];
}

export function setDifficulty(draft: Draft, facts: CardFacts, level: string | undefined) {
  const total = level && crisesByLevel(draft.position, facts)[level];
  if (total) draft.crises_left = Math.max(0, total - crisesDrawn(draft.position));
}

/** A board that is still being set up also takes the variant's Revolts and fort. Later, they are facts. */
export function toggleCaputMundi(draft: Draft, facts: CardFacts) {
  const [{ position }, level] = [draft, difficultyOf(draft, facts)];
  position.caput_mundi = !position.caput_mundi;
  delete position.rules;
  if (position.turn > 1) return;
  setDifficulty(draft, facts, level);
  if (position.forts.includes("roma") === position.caput_mundi) position.forts = toggled(position.forts, "roma");
}

/** The lists that a Player card can be in, by place. A card in none of them is out of the game. */
function playerPiles(position: Position, isEvent: boolean): Record<string, string[]> {
  return {
    ...Object.fromEntries(position.seats.map(({ hand }, seat) => [`p${seat + 1}`, hand])),
    ...(position.treasury && { treasury: position.treasury }),
    discard: position.discard,
    deck: (isEvent && position.unseen_events) || position.unseen,
  };
}

export function playerPlace(position: Position, card: string, isEvent: boolean): string {
  if (position.seats.some(({ stored }) => stored === card)) return "stored";
  if (position.top === card) return "top";
  return Object.entries(playerPiles(position, isEvent)).find(([, cards]) => cards.includes(card))?.[0] ?? "out";
}

function take(lists: string[][], card: string) {
  for (const list of lists.filter((each) => each.includes(card))) list.splice(list.indexOf(card), 1);
}

export function movePlayerCard(draft: Draft, card: string, isEvent: boolean, to: string) {
  const { position } = draft;
  const [from, piles] = [playerPlace(position, card, isEvent), playerPiles(position, isEvent)];
  const planner = position.seats.find(({ role }) => role === "contingency-planner");
  take(Object.values(piles), card);
  if (from === "top") position.top = null;
  if (planner && (from === "stored" || to === "stored")) {
    if (to === "stored" && planner.stored && planner.stored !== card) position.discard.push(planner.stored);
    planner.stored = to === "stored" ? card : null;
  }
  piles[to]?.push(card);
  const change = Number(to === "deck") - Number(from === "deck");
  if (change) draft.crises_left = crisesLeft(draft);
  if (isEvent && position.unseen_events) position.hidden_events = Math.max(0, position.hidden_events + change);
}

/** A layer's place is its number from the top. The last layer is the rest of the deck. */
export function threatPiles(position: Position): Record<string, string[]> {
  const { threat } = fieldsOf(position);
  const layers: string[][] = position[`${threat}_deck`];
  return {
    ...Object.fromEntries(layers.map((layer, depth) => [depth === layers.length - 1 ? "deck" : depth + 1, layer])),
    discard: position[`${threat}_discard`],
    out: position[`${threat}_removed`],
  };
}

export function moveThreatCard(position: Position, card: string, to: string) {
  const piles = threatPiles(position);
  take(Object.values(piles), card);
  piles[to]?.push(card);
}

/** What follows from the rest, and so is never asked. */
export function tidy(position: Position) {
  if (position.game !== "pandemic") return;
  const onBoard = (colour: string) => Object.values(cubesOf(position)).some((cubes) => cubes[colour]);
  position.eradicated = position.cured.filter((colour: string) => !onBoard(colour));
  for (const seat of position.seats.filter(({ role, stored }) => stored && role !== "contingency-planner")) {
    position.discard.push(seat.stored);
    seat.stored = null;
  }
}

export const toLink = (position: Position) =>
  btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(position))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

export const fromLink = (link: string) =>
  new Blob([Uint8Array.from(atob(link.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0))]);
