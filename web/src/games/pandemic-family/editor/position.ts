/** The changes that the editor makes to a position of a card game. */

import type { Draft, Position } from "../../../api/position";
import type { OptionValue, OwnOptions } from "../../../api/setups";
import type { CardFacts, Counts } from "../../../api/types";
import { cityCards } from "../display";
import { type CardGameSpec, specOf } from "../spec";

/** Those that a position names. The number of crises is in its piles. */
export const HOUSE_RULES = ["hand_limit", "events", "strict_events"];

export const fieldsOf = ({ game }: Position) => specOf(game).positionFields;
export const cubesOf = (position: Position): Record<string, Counts> => position.cubes;

export function blank(spec: CardGameSpec, facts: CardFacts, options: OwnOptions): Draft {
  const { bases, settled, damage, crises, threat } = spec.positionFields;
  const cards = cityCards(facts);
  const { city, discards, fields } = spec.opening(facts, cards);
  const position = {
    ...{ game: spec.name, version: 1, active: "p1", actions: 4, turn: 1, cubes: {}, discard: [], piles: [] },
    ...{ [bases]: [city], [settled]: [], [damage]: 0, [crises]: 0, [`${threat}_removed`]: [] },
    [`${threat}_deck`]: [cards.filter((card) => !discards.includes(card))],
    [`${threat}_discard`]: discards,
    seats: facts.roles.slice(0, 2).map((role) => ({ role, city, hand: [] })),
    ...fields,
  };
  const draft: Draft = { position: position as never, crises_left: facts.crises[facts.usual_difficulty] ?? 0 };
  spec.adoptSwitches?.(draft, facts, options);
  for (const name of HOUSE_RULES.filter((each) => each in options)) setHouseRule(draft, facts, name, options[name]);
  if (crises in options) draft.crises_left = Number(options[crises]);
  return draft;
}

export const playersIn = (position: Position): number => (position.treasury ? 1 : position.seats.length);
/** Whether only some of the Events were mixed in, unseen. */
export const hidesEvents = (position: Position) => Boolean(position.unseen_events) && !position.events;

/** No value is the printed rule. */
export function setHouseRule(draft: Draft, facts: CardFacts, name: string, value?: OptionValue) {
  const { position } = draft;
  const unused = (card: string) => !(position.events ?? facts.events).includes(card);
  const inDeck = facts.events.filter((card) => unused(card) || playerPlace(position, card, true) === "deck");
  if (name === "events") for (const card of inDeck) movePlayerCard(draft, card, true, "out");
  if (value === undefined) delete position[name];
  else position[name] = value;
  if (name !== "events") return;
  for (const card of facts.events) {
    if (unused(card) || inDeck.includes(card)) movePlayerCard(draft, card, true, unused(card) ? "out" : "deck");
  }
  if (!position.unseen_events) return;
  const mixedIn = hidesEvents(position) ? (facts.events_in_deck?.[playersIn(position)] ?? 0) : 0;
  position.hidden_events = Math.max(0, mixedIn - (facts.events.length - inDeck.length));
}

export function crisesLeft({ position, crises_left }: Draft): number {
  const piles: Record<string, unknown>[] = position.piles;
  return crises_left ?? piles.filter((pile) => pile.epidemic || pile.revolt).length;
}

/** How many crises each difficulty has. */
export const crisesByLevel = (position: Position, facts: CardFacts) =>
  specOf(position.game).crisesByLevel?.(position, facts) ?? facts.crises;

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

/** The lists that a Player card can be in, by place. A card in none of them is out of the game. */
function playerPiles(position: Position, isEvent: boolean): Record<string, string[]> {
  return {
    ...Object.fromEntries(position.seats.map(({ hand }, seat) => [`p${seat + 1}`, hand])),
    ...(position.treasury && { treasury: position.treasury }),
    discard: position.discard,
    deck: isEvent && hidesEvents(position) ? position.unseen_events : position.unseen,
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
  if (isEvent && hidesEvents(position)) position.hidden_events = Math.max(0, position.hidden_events + change);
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
