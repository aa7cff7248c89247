/** Where each card is: choose a place, and tap the cards that are there. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Draft, Edit } from "../../../api/position";
import { Segments } from "../../../ui/controls";
import { Stepper } from "../../../ui/Stepper";
import { say } from "../../../words";
import { cityCards, useDisplay } from "../display";
import { Chip } from "../panels/Card";
import {
  crisesLeft,
  fieldsOf,
  hidesEvents,
  movePlayerCard,
  moveThreatCard,
  playerPlace,
  threatPiles,
} from "./position";

interface SorterProps {
  cards: string[];
  places: string[];
  placeOf: (card: string) => string;
  onMove: (card: string, to: string) => void;
  children: ComponentChildren;
}

function Sorter({ cards, places, placeOf, onMove, children }: SorterProps) {
  const { names } = useDisplay();
  const wanted = useSignal(places[0]);
  const brush = places.find((place) => place === wanted.value) ?? "discard";
  const label = (place: string) =>
    say.position.places[place] ??
    (place.startsWith("p") ? say.seatNumber(Number(place[1])) : say.deck.layer(Number(place)));
  return (
    <>
      <Segments
        label={say.position.brush}
        kind="wrapping"
        values={places}
        chosen={brush}
        onChoose={(place) => {
          wanted.value = place;
        }}
        show={label}
      />
      <div class="picks sorter">
        {names.sorted(cards).map((card) => (
          <button
            key={card}
            type="button"
            data-pick={card}
            aria-pressed={placeOf(card) === brush}
            onClick={() => onMove(card, placeOf(card) === brush ? "deck" : brush)}
          >
            <Chip card={card} />
            {placeOf(card) !== "deck" && <small>{label(placeOf(card))}</small>}
          </button>
        ))}
      </div>
      {children}
    </>
  );
}

export function PlayerCards({ draft, edit }: { draft: Draft; edit: Edit }) {
  const { facts, spec, words } = useDisplay();
  const { position } = draft;
  const hands = position.treasury ? ["p1", "treasury"] : position.seats.map((_, seat) => `p${seat + 1}`);
  const stores = position.seats.some(({ role }) => role === "contingency-planner") ? ["stored"] : [];
  const isEvent = (card: string) => facts.events.includes(card);
  const inForce = spec.ownEditing?.inForce(position) ?? [];
  const events = facts.events.filter((card) => (position.events?.includes(card) ?? true) && !inForce.includes(card));
  return (
    <Sorter
      cards={[...cityCards(facts), ...events]}
      places={[...hands, "discard", ...stores, "out"]}
      placeOf={(card) => playerPlace(position, card, isEvent(card))}
      onMove={(card, to) => edit((_, changed) => movePlayerCard(changed, card, isEvent(card), to))}
    >
      <Stepper
        label={say.position.crisesLeft(words.crisis)}
        value={crisesLeft(draft)}
        most={facts.rates.length - 1}
        onChange={(left) => edit((_, changed) => Object.assign(changed, { crises_left: left }))}
      />
      {hidesEvents(position) && (
        <Stepper
          label={say.position.eventsLeft}
          value={position.hidden_events}
          most={facts.events.length}
          onChange={(left) =>
            edit((edited, changed) => {
              [edited.hidden_events, changed.crises_left] = [left, crisesLeft(changed)];
            })
          }
        />
      )}
      <small>{say.position.restInDeck}</small>
    </Sorter>
  );
}

export function ThreatCards({ draft: { position }, edit }: { draft: Draft; edit: Edit }) {
  const { facts, spec } = useDisplay();
  const piles = threatPiles(position);
  const deck = `${fieldsOf(position).threat}_deck`;
  const layers = Object.keys(piles).filter(Number);
  return (
    <Sorter
      cards={[...cityCards(facts), ...(spec.ownEditing?.threatCards(position) ?? [])]}
      places={["discard", ...layers, "out"]}
      placeOf={(card) => Object.keys(piles).find((place) => piles[place]?.includes(card)) ?? "deck"}
      onMove={(card, to) => edit((edited) => moveThreatCard(edited, card, to))}
    >
      <small>{say.position.layers}</small>
      <div class="buttons">
        {layers.length > 0 && (
          <button
            type="button"
            class="button"
            onClick={() => edit((edited) => Object.assign(edited, { [deck]: [edited[deck].flat()] }))}
          >
            {say.position.forgetOrder}
          </button>
        )}
        <button type="button" class="button" onClick={() => edit((edited) => edited[deck].splice(-1, 0, []))}>
          {say.position.addLayer}
        </button>
      </div>
    </Sorter>
  );
}
