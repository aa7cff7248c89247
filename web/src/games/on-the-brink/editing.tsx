/** The expansion's page of the position editor: the challenges, the samples and the Events that are in force. */
import { type Draft, type Edit, type Position, toggled } from "../../api/position";
import type { CardFacts } from "../../api/types";
import { Count, Tick } from "../../features/editor/fields";
import { Shape } from "../../ui/art";
import { Segments } from "../../ui/controls";
import { Stepper } from "../../ui/Stepper";
import { say } from "../../words";
import { seatId } from "../pandemic-family/context";
import { useDisplay } from "../pandemic-family/display";
import { crisesLeft, cubesOf, movePlayerCard } from "../pandemic-family/editor/position";
import type { CardGameSpec } from "../pandemic-family/spec";
import {
  MOST_CUBES_LOST,
  MUTATION_CARDS,
  MUTATION_EVENTS,
  PURPLE,
  STRAIN_CARDS,
  setMutation,
  TRAVEL_BAN,
  tidyPosition,
  toggleStrainCard,
  UNACCEPTABLE_LOSS,
} from "./position";

const MOST_SAMPLES = 24;

interface Props {
  draft: Draft;
  edit: Edit;
}

const coloursOf = (position: Position, { colours }: CardFacts) =>
  colours.filter((colour) => colour !== PURPLE || position.mutation);

/** A correction cannot change which challenges a game has. */
function Challenge({ draft, name, onToggle }: { draft: Draft; name: string; onToggle: () => void }) {
  const options = useDisplay().facts.setups.flatMap((setup) => setup.options);
  const [label, on] = [options.find((option) => option.name === name)?.label ?? name, Boolean(draft.position[name])];
  if (draft.revision) return on ? <h2>{label}</h2> : null;
  return <Tick label={label} on={on} onToggle={onToggle} />;
}

function Strain({ draft: { position }, edit }: Props) {
  const { facts, names } = useDisplay();
  const { strain, strain_cards: cards, treated } = position;
  const isClosed = (city: string) => cards.includes("government-interference") && cubesOf(position)[city]?.[strain];
  return (
    <>
      <fieldset class="ticks">
        <legend>{say.position.brink.strainCards}</legend>
        {STRAIN_CARDS.map((card) => (
          <Tick
            key={card}
            label={names.of(card)}
            on={cards.includes(card)}
            onToggle={() => edit((_, changed) => toggleStrainCard(changed, card))}
          />
        ))}
      </fieldset>
      {position.epidemics > 0 && (
        <Segments
          label={say.position.brink.strain}
          values={facts.colours.filter((colour) => colour !== PURPLE)}
          chosen={strain}
          onChoose={(colour) => edit((edited) => Object.assign(edited, { strain: colour }))}
          show={names.colour}
        />
      )}
      {cards.includes(UNACCEPTABLE_LOSS) && (
        <Count
          position={position}
          edit={edit}
          field="strain_cubes_lost"
          label={say.position.brink.cubesLost}
          most={MOST_CUBES_LOST}
        />
      )}
      {[...new Set(position.seats.map(({ city }) => city))].filter(isClosed).map((city) => (
        <Tick
          key={city}
          label={say.position.brink.treated(names.of(city))}
          on={Boolean(treated[strain]?.includes(city))}
          onToggle={() => edit((it) => Object.assign(it.treated, { [strain]: toggled(treated[strain] ?? [], city) }))}
        />
      ))}
    </>
  );
}

function MutationEvents({ draft: { position }, edit }: Props) {
  const { names } = useDisplay();
  const toggle = (card: string) =>
    edit((edited, changed) => {
      [edited.unseen, changed.crises_left] = [toggled(edited.unseen, card), crisesLeft(changed)];
    });
  return (
    <fieldset class="ticks">
      <legend>{say.position.brink.mutationEvents}</legend>
      {MUTATION_EVENTS.map((card) => (
        <Tick key={card} label={names.of(card)} on={position.unseen.includes(card)} onToggle={() => toggle(card)} />
      ))}
    </fieldset>
  );
}

function Samples({ draft: { position }, edit }: Props) {
  const { facts, names } = useDisplay();
  const seat = position.seats.findIndex(({ role }) => role === "field-operative");
  if (seat < 0) return null;
  const samples = position.seats[seat]?.samples ?? {};
  return (
    <>
      <h2>{say.position.brink.samples}</h2>
      {coloursOf(position, facts).map((colour) => (
        <Stepper
          key={colour}
          label={names.colour(colour)}
          picture={<Shape colour={colour} />}
          value={samples[colour] ?? 0}
          most={MOST_SAMPLES}
          onChange={(count) =>
            edit((edited) => Object.assign(edited.seats[seat] ?? {}, { samples: { ...samples, [colour]: count } }))
          }
        />
      ))}
    </>
  );
}

function EventsInForce({ draft: { position }, edit }: Props) {
  const { names } = useDisplay();
  const seats = position.seats.map((_, seat) => seatId(seat));
  const has = (event: string) => position.events?.includes(event) ?? true;
  const show = (seat: string) => (seat ? seat.slice(1) : say.position.none);
  const ban = (seat: string) =>
    edit((edited, changed) => {
      movePlayerCard(changed, TRAVEL_BAN, true, seat || edited.travel_ban_stored ? "out" : "discard");
      edited.travel_ban = seat || null;
    });
  if (![TRAVEL_BAN, "special-orders", "mobile-hospital"].some(has)) return null;
  return (
    <>
      <h2>{say.position.brink.inForce}</h2>
      {has(TRAVEL_BAN) && (
        <Segments
          label={say.position.brink.travelBan}
          values={["", ...seats]}
          chosen={position.travel_ban ?? ""}
          onChoose={ban}
          show={show}
        />
      )}
      {has("special-orders") && (
        <Segments
          label={say.position.brink.specialOrders}
          values={["", ...seats.filter((seat) => seat !== position.active)]}
          chosen={position.special_orders ?? ""}
          onChoose={(seat) => edit((edited) => Object.assign(edited, { special_orders: seat || null }))}
          show={show}
        />
      )}
      {has("mobile-hospital") && (
        <Tick
          label={names.of("mobile-hospital")}
          on={Boolean(position.mobile_hospital)}
          onToggle={() => edit((edited) => Object.assign(edited, { mobile_hospital: !edited.mobile_hospital }))}
        />
      )}
    </>
  );
}

function Form(props: Props) {
  const { draft, edit } = props;
  const { virulent_strain, mutation } = draft.position;
  return (
    <>
      <Challenge
        draft={draft}
        name="virulent_strain"
        onToggle={() => edit((edited) => Object.assign(edited, { virulent_strain: !virulent_strain }))}
      />
      {virulent_strain && <Strain {...props} />}
      <Challenge draft={draft} name="mutation" onToggle={() => edit((_, changed) => setMutation(changed, !mutation))} />
      {mutation && <MutationEvents {...props} />}
      <Samples {...props} />
      <EventsInForce {...props} />
    </>
  );
}

export const editing: Pick<CardGameSpec, "opening" | "adoptSwitches" | "tidyPosition" | "ownEditing"> = {
  opening: ({ events, events_in_deck }, cards) => ({
    city: "atlanta",
    discards: [],
    fields: {
      ...{ game: "pandemic", on_the_brink: true, strain_cards: [], treated: {} },
      ...{ unseen: [...cards], unseen_events: [...events], hidden_events: events_in_deck?.[2] },
    },
  }),
  adoptSwitches(draft, _, options) {
    draft.position.virulent_strain = Boolean(options.virulent_strain);
    setMutation(draft, Boolean(options.mutation));
  },
  tidyPosition,
  ownEditing: {
    Form,
    mostActions: 8,
    colours: coloursOf,
    threatCards: (position) => (position.mutation ? MUTATION_CARDS : []),
    inForce: (position) => (position.travel_ban ? [TRAVEL_BAN] : []),
  },
};
