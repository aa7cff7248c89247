/** The changes that the editor makes to the expansion's part of a position. */
import { type Draft, type Position, toggled } from "../../api/position";
import { pandemicSpec } from "../pandemic";
import { crisesLeft, cubesOf, moveThreatCard, playerPlace } from "../pandemic-family/editor/position";

export const PURPLE = "purple";
export const TRAVEL_BAN = "commercial-travel-ban";
export const UNACCEPTABLE_LOSS = "unacceptable-loss";
export const MOST_CUBES_LOST = 4;
export const MUTATION_CARDS = ["mutation-1", "mutation-2"];
export const MUTATION_EVENTS = ["mutation-threatens", "mutation-spreads", "mutation-intensifies"];
export const STRAIN_CARDS = [
  "chronic-effect",
  "complex-molecular-structure",
  "government-interference",
  "hidden-pocket",
  "rate-effect",
  "slippery-slope",
  UNACCEPTABLE_LOSS,
  "uncounted-populations",
];

export function setMutation(draft: Draft, on: boolean) {
  const { position } = draft;
  [position.mutation, draft.crises_left] = [on, crisesLeft(draft)];
  for (const card of MUTATION_CARDS) moveThreatCard(position, card, on ? "discard" : "");
  position.unseen = position.unseen.filter((card: string) => !MUTATION_EVENTS.includes(card));
  if (on) return void position.unseen.push(...MUTATION_EVENTS);
  position.cured = position.cured.filter((colour: string) => colour !== PURPLE);
  for (const cubes of [...Object.values(cubesOf(position)), ...position.seats.map(({ samples = {} }) => samples)])
    delete cubes[PURPLE];
}

/** Each card is an Epidemic, so their count follows, unless more have been counted than are named yet. */
export function toggleStrainCard(draft: Draft, card: string) {
  const { position } = draft;
  const wereAllNamed = position.strain_cards.length >= position.epidemics;
  position.strain_cards = toggled(position.strain_cards, card);
  if (card === UNACCEPTABLE_LOSS) position.strain_cubes_lost = MOST_CUBES_LOST;
  if (!wereAllNamed) return;
  draft.crises_left = Math.max(0, crisesLeft(draft) + position.epidemics - position.strain_cards.length);
  position.epidemics = position.strain_cards.length;
}

export function tidyPosition(position: Position) {
  pandemicSpec.tidyPosition?.(position);
  const isSeat = (seat: string | null) => Number(seat?.[1]) <= position.seats.length;
  const hasBan = position.events?.includes(TRAVEL_BAN) ?? true;
  for (const seat of position.seats.filter(({ role }) => role !== "field-operative")) seat.samples = {};
  if (!position.virulent_strain) position.strain_cards = [];
  if (!position.virulent_strain || !position.epidemics) position.strain = null;
  if (!position.strain_cards.includes(UNACCEPTABLE_LOSS)) position.strain_cubes_lost = 0;
  if (!isSeat(position.special_orders) || position.special_orders === position.active) position.special_orders = null;
  if (!isSeat(position.travel_ban) || !hasBan || playerPlace(position, TRAVEL_BAN, true) !== "out")
    [position.travel_ban, position.travel_ban_stored] = [null, false];
  if (!position.cured.includes(position.just_cured) || position.eradicated.includes(position.just_cured))
    position.just_cured = null;
}
