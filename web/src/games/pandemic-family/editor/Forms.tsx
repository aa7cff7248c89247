/** The editor's forms for one city, for the players, and for the tracks. */

import { type Draft, type Edit, toggled } from "../../../api/position";
import { setupOf } from "../../../api/setups";
import { Count, Tick } from "../../../features/editor/fields";
import { OptionField } from "../../../features/new-game/OptionField";
import { Pawn, Shape, Shield } from "../../../ui/art";
import { Segments } from "../../../ui/controls";
import { Stepper } from "../../../ui/Stepper";
import { say, titled } from "../../../words";
import { seatId } from "../context";
import { useDisplay } from "../display";
import {
  crisesByLevel,
  crisesLeft,
  cubesOf,
  difficultyOf,
  fieldsOf,
  HOUSE_RULES,
  hidesEvents,
  playersIn,
  setDifficulty,
  setHouseRule,
} from "./position";

const MOST_LEGIONS = 16;

interface Props {
  draft: Draft;
  edit: Edit;
}

function CityChoice({ label, city, onChoose }: { label: string; city: string; onChoose: (city: string) => void }) {
  const { facts, names } = useDisplay();
  return (
    <select aria-label={label} value={city} onChange={(event) => onChoose(event.currentTarget.value)}>
      {Object.keys(facts.cities)
        .toSorted((a, b) => names.of(a).localeCompare(names.of(b)))
        .map((each) => (
          <option key={each} value={each}>
            {names.of(each)}
          </option>
        ))}
    </select>
  );
}

export function CityForm({
  draft: { position },
  edit,
  city,
  onChoose,
}: Props & { city: string; onChoose: (city: string) => void }) {
  const { facts, names, spec, words } = useDisplay();
  const colours = spec.ownEditing?.colours(position, facts) ?? facts.colours;
  const { bases } = fieldsOf(position);
  const own = facts.cities[city]?.colours ?? [];
  return (
    <>
      <div class="edited-city">
        <CityChoice label={say.position.pages.city} city={city} onChoose={onChoose} />
        <Tick
          label={titled(words.base)}
          on={position[bases].includes(city)}
          onToggle={() => edit((edited) => Object.assign(edited, { [bases]: toggled(edited[bases], city) }))}
        />
      </div>
      {position.legions && (
        <Stepper
          label={say.legions}
          picture={<Shield />}
          value={position.legions[city] ?? 0}
          most={MOST_LEGIONS}
          onChange={(legions) => edit((edited) => Object.assign(edited.legions, { [city]: legions }))}
        />
      )}
      {[...new Set([...own, ...colours])].map((colour) => (
        <Stepper
          key={colour}
          label={names.colour(colour)}
          picture={<Shape colour={colour} />}
          value={cubesOf(position)[city]?.[colour] ?? 0}
          most={3}
          onChange={(cubes) =>
            edit((edited) => {
              cubesOf(edited)[city] = { ...cubesOf(edited)[city], [colour]: cubes };
            })
          }
        />
      ))}
    </>
  );
}

export function PlayersForm({ draft: { position, revision }, edit }: Props) {
  const { facts, names, spec } = useDisplay();
  const { seats } = position;
  const players = playersIn(position);
  function reseat(count: number) {
    edit((edited, draft) => {
      const wanted = count === 1 ? 3 : count;
      if (facts.events_in_deck && hidesEvents(edited)) {
        const more = (facts.events_in_deck[count] ?? 0) - (facts.events_in_deck[players] ?? 0);
        edited.hidden_events = Math.max(0, edited.hidden_events + more);
      }
      // Cards whose place has gone are discarded, which leaves the deck as it is.
      const emptied = edited.seats
        .slice(count)
        .flatMap((seat) => [...seat.hand.splice(0), ...(seat.stored ? [seat.stored] : [])]);
      edited.discard.push(...emptied, ...((count > 1 && edited.treasury) || []));
      const free = (facts.solitaire_roles ?? facts.roles).filter(
        (role) => !edited.seats.some((seat) => seat.role === role),
      );
      const city = edited.seats[0]?.city ?? "";
      edited.seats = [...edited.seats, ...free.map((role) => ({ role, city, hand: [] }))].slice(0, wanted);
      if (edited.legions) edited.treasury = count === 1 ? (edited.treasury ?? []) : null;
      if (Number(edited.active[1]) > wanted) edited.active = "p1";
      draft.crises_left = crisesLeft(draft);
    });
  }
  return (
    <>
      {!revision && (
        <Segments
          label={say.playerCount}
          values={facts.players}
          chosen={players}
          onChoose={reseat}
          show={(count) => (count === 1 ? say.solitaire : count)}
        />
      )}
      {seats.map(({ role, city }, seat) => (
        <div key={seatId(seat)} class="edited-seat">
          <Pawn role={role} number={seat + 1} />
          <select
            aria-label={say.roleOf(seat + 1)}
            value={role}
            onChange={({ currentTarget: { value } }) =>
              edit((edited) => Object.assign(edited.seats[seat] ?? {}, { role: value }))
            }
          >
            {facts.roles.map((each) => (
              <option key={each} value={each}>
                {names.of(each)}
              </option>
            ))}
          </select>
          <CityChoice
            label={say.position.cityOf(seat + 1)}
            city={city}
            onChoose={(chosen) => edit((edited) => Object.assign(edited.seats[seat] ?? {}, { city: chosen }))}
          />
        </div>
      ))}
      <Segments
        label={say.position.active}
        values={seats.map((_, seat) => seatId(seat))}
        chosen={position.active}
        onChoose={(active) => edit((edited) => Object.assign(edited, { active }))}
        show={(seat) => seat.slice(1)}
      />
      <Count
        position={position}
        edit={edit}
        field="actions"
        label={say.position.actions}
        most={spec.ownEditing?.mostActions ?? (position.legions ? 8 : 4)}
      />
      {revision && <small>{say.position.backToActions}</small>}
    </>
  );
}

function HouseRules({ draft: { position }, edit }: Props) {
  const { facts } = useDisplay();
  const setup = setupOf(facts, position);
  return (
    <>
      <h2>{say.position.houseRules}</h2>
      {setup.options
        .filter(({ name }) => HOUSE_RULES.includes(name))
        .map((option) => (
          <OptionField
            key={option.name}
            option={option}
            setup={setup}
            value={position[option.name]}
            onChange={(value) => edit((_, changed) => setHouseRule(changed, facts, option.name, value))}
          />
        ))}
    </>
  );
}

export function TracksForm({ draft, edit }: Props) {
  const { position } = draft;
  const { facts, names, spec, words } = useDisplay();
  const { settled, damage, crises } = fieldsOf(position);
  const flag = (field: string, label: string) => (
    <Tick
      label={label}
      on={Boolean(position[field])}
      onToggle={() => edit((edited) => Object.assign(edited, { [field]: !edited[field] }))}
    />
  );
  return (
    <>
      <Segments
        label={say.difficulty}
        kind="wrapping"
        values={Object.keys(crisesByLevel(position, facts))}
        chosen={difficultyOf(draft, facts) ?? ""}
        onChoose={(level) => edit((_, changed) => setDifficulty(changed, facts, level))}
        show={(level) => say.level[level]}
      />
      {spec.OptionFields && <spec.OptionFields draft={draft} edit={edit} />}
      <Count position={position} edit={edit} field={damage} label={words.damage} most={facts.fatal_damage - 1} />
      <Stepper
        label={say.position.crisesDrawn(words.crisis)}
        value={position[crises]}
        most={facts.rates.length - 1}
        onChange={(drawn) =>
          edit((edited, changed) => {
            changed.crises_left = Math.max(0, crisesLeft(changed) + edited[crises] - drawn);
            edited[crises] = drawn;
          })
        }
      />
      <Count position={position} edit={edit} field="turn" label={say.position.turn} least={1} most={99} />
      {(spec.ownEditing?.colours(position, facts) ?? facts.colours).map((colour) => (
        <Tick
          key={colour}
          label={`${words.settled}: ${names.colour(colour)}`}
          on={position[settled].includes(colour)}
          onToggle={() => edit((edited) => Object.assign(edited, { [settled]: toggled(edited[settled], colour) }))}
        />
      ))}
      {flag("power_used", say.position.powerUsed)}
      {!position.legions && flag("quiet_night", names.of("one-quiet-night"))}
      {!draft.revision && <HouseRules draft={draft} edit={edit} />}
    </>
  );
}
