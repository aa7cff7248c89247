/** The answers to the question that the chooser is asking. */
import type { ComponentChildren } from "preact";
import type { Option } from "../../../api/types";
import { BattleDie, Emblem, Pawn, Shape, Shield } from "../../../ui/art";
import { Explanation, tip } from "../../../ui/notices";
import { percent, say } from "../../../words";
import { type Choice, distinct, type Facet } from "../chooser";
import { type CardGame, seatIndex, useGame } from "../context";
import { Card, Chip } from "../panels/Card";
import { Journey } from "./Journey";

/** Past these, cards shrink to their top edges, and cities are chosen on the map alone. */
const MOST_CARDS = 11;
const MOST_CITIES = 6;

const isBattle = (choice: Choice) => choice.options[0]?.verb === "battle";

export function choiceHint(choice: Choice, { names, chooser }: CardGame): string {
  if (choice.asks === "event") return names.about(choice.about ?? "")[0] ?? "";
  const ownHint = say.chooseFor[choice.about ?? ""];
  if (ownHint) return ownHint;
  if (choice.isFirstCard) return say.payFirst;
  if (choice.owed) return say.stillToPay(choice.owed);
  if (choice.asks === "journey" || choice.asks === "price") return "";
  // The game's own prompt already says what it asks, though not where to answer.
  if (!chooser.canCancel && !["city", "seat", "number"].includes(choice.asks)) return "";
  return say.choose[isBattle(choice) ? "dice" : choice.asks];
}

interface CardChoiceProps {
  card: string | null;
  caption?: string;
  threat?: boolean;
  id?: string;
  onChoose: () => void;
}

export function CardChoice({ card, caption, threat, id = card ?? "", onChoose }: CardChoiceProps) {
  const { names } = useGame();
  const about = card ? names.about(card) : [];
  return (
    <button
      type="button"
      class="card-choice"
      data-choice={id}
      {...tip(card && about[0] && <Explanation title={names.of(card)} lines={about} />, false)}
      onClick={onChoose}
    >
      <Card card={card} threat={threat} />
      {caption && <small>{caption}</small>}
    </button>
  );
}

interface AnswerProps {
  id: string;
  kind?: string;
  onChoose: () => void;
  children: ComponentChildren;
}

function Answer({ id, kind = "", onChoose, children }: AnswerProps) {
  return (
    <button type="button" class={`button answer ${kind}`} data-choice={id} onClick={onChoose}>
      {children}
    </button>
  );
}

function BattleOdds({ dice }: { dice: number }) {
  const outcomes = useGame().odds.value?.battles[dice];
  if (!outcomes) return null;
  return (["barbarians_removed", "legions_left"] as const).map((result) => (
    <span key={result} class="battle-odds">
      <small>{say.battleResult[result]}</small>
      {distinct(outcomes.map((outcome) => outcome[result]))
        .toSorted((a, b) => a - b)
        .map((count) => {
          const chance = outcomes.reduce((sum, outcome) => sum + (outcome[result] === count ? outcome.chance : 0), 0);
          return (
            <span key={count} style={{ "--chance": chance }}>
              <b>{count}</b> {percent(chance)}
            </span>
          );
        })}
    </span>
  ));
}

function FacetValue({ facet, option }: { facet: Facet; option: Option }) {
  const { session, names, facts } = useGame();
  const { seat = "", colour = "", face = "", role = "", number = 0 } = option;
  switch (facet) {
    case "seat":
      return (
        <>
          <Pawn role={session.board.value.seats[seatIndex(seat)]?.role ?? ""} number={seatIndex(seat) + 1} />{" "}
          {names.of(seat)}
        </>
      );
    case "colour":
      return (
        <>
          <Shape colour={colour} /> {names.colour(colour)}
        </>
      );
    case "face":
      return (
        <>
          <BattleDie face={face} /> <small>{facts.words.face[face]}</small>
        </>
      );
    case "city":
      return <>{names.of(option.city ?? "")}</>;
    case "role":
      return (
        <>
          <Pawn role={role} number={seatIndex(seat) + 1} />
          <span class="two-lines">
            {names.of(role)} <small>{names.about(role)[0]}</small>
          </span>
        </>
      );
    case "samples":
      return (
        <span class="two-lines">
          {option.samples ? say.withSamples : say.withoutSamples} <small>{say.cardCount(option.price ?? 0)}</small>
        </span>
      );
    case "free":
      return <>{option.free ? say.forFree : say.withCard}</>;
    default:
      return option.verb === "battle" ? (
        <>
          <Emblem of="alea-iacta-est" /> {say.dice(number)} <BattleOdds dice={number} />
        </>
      ) : (
        <>
          <Shield /> {say.legionCount(number)}
        </>
      );
  }
}

function EventForms({ choice }: { choice: Choice }) {
  const { session, chooser, facts } = useGame();
  const card = choice.about ?? "";
  const fatal = session.board.value.damage + 1 >= facts.fatal_damage;
  const forms = choice.options.filter((option) => option.verb !== "discard");
  const discard = choice.options.filter((option) => option.verb === "discard");
  const [standard, corrupt] = [false, true].map((form) => forms.filter((option) => Boolean(option.corrupt) === form));
  return (
    <>
      {standard && standard.length > 0 && (
        <Answer id="standard" onChoose={() => chooser.narrow(standard)}>
          <Emblem of={card} /> {say.playEvent}
        </Answer>
      )}
      {corrupt && corrupt.length > 0 && (
        <Answer id="corrupt" onChoose={() => chooser.narrow(corrupt)}>
          <span class="two-lines corrupt">
            {say.playCorrupt} <small>{fatal ? say.fatalCorruption : facts.words.corrupt[card]}</small>
          </span>
        </Answer>
      )}
      {discard.length > 0 && (
        <Answer id="discard" onChoose={() => chooser.narrow(discard)}>
          {say.discardUnplayed}
        </Answer>
      )}
    </>
  );
}

function Ways({ options }: { options: Option[] }) {
  const { session, chooser, names } = useGame();
  const { seats, active } = session.board.value;
  return options.map((option) => {
    const { card = "", seat = "p1", verb, treasury } = option;
    const giving = verb === "give" || (verb === "trade" && !seats[seatIndex(seat)]?.hand?.includes(card));
    const isHandingOver = verb === "take" && session.scene.value.looking === seat;
    const caption = treasury
      ? giving
        ? say.toTreasury
        : say.fromTreasury
      : isHandingOver
        ? say.giveTo(names.of(active))
        : (giving ? say.giveTo : option.ask ? say.askFrom : say.takeFrom)(names.of(seat));
    const id = option.moves[0] ?? `ask ${seat}`;
    return <CardChoice key={id} id={id} card={card || null} caption={caption} onChoose={() => chooser.play(option)} />;
  });
}

function Price({ option }: { option: Option }) {
  const { chooser } = useGame();
  const cards = option.spends ?? [];
  return (
    <button type="button" class="card-choice price" data-choice="spend" onClick={() => chooser.play(option)}>
      {cards.map((card) => (
        <Card key={card} card={card} />
      ))}
      <span class="button primary">{option.samples ? say.spendWithSamples : say.spend}</span>
    </button>
  );
}

function Facets({ facet, options }: { facet: Facet; options: Option[] }) {
  const { session, chooser, names } = useGame();
  const choose = (value: unknown) => () => chooser.narrow(options.filter((option) => option[facet] === value));
  if (facet === "card") {
    const threat = ["order", "banish"].includes(session.board.value.step);
    const cards = names.sorted(options.map((option) => option.card ?? ""));
    return cards.map((card) =>
      cards.length > MOST_CARDS ? (
        <button key={card} type="button" class="chip-choice" data-choice={card} onClick={() => chooser.clickCard(card)}>
          <Chip card={card} />
        </button>
      ) : (
        <CardChoice key={card} card={card} threat={threat} onChoose={() => chooser.clickCard(card)} />
      ),
    );
  }
  const city = chooser.selected?.city;
  if (facet === "city" && city && options.some((option) => option.city === city)) {
    return (
      <button key={city} type="button" class="button answer primary" data-choice={city} onClick={choose(city)}>
        {say.chooseCity(names.of(city))}
      </button>
    );
  }
  if (facet === "city" && distinct(options.map((option) => option.city)).length > MOST_CITIES) return null;
  return distinct(options.map((option) => option[facet])).map((value) => (
    <Answer key={value} id={String(value ?? "none")} kind={facet === "role" ? facet : ""} onChoose={choose(value)}>
      <FacetValue facet={facet} option={options.find((option) => option[facet] === value) as Option} />
    </Answer>
  ));
}

export function Choices({ choice }: { choice: Choice }) {
  const { asks, options } = choice;
  return (
    <div class="choices" data-asks={asks}>
      {asks === "event" ? (
        <EventForms choice={choice} />
      ) : asks === "journey" ? (
        <Journey />
      ) : asks === "way" ? (
        <Ways options={options} />
      ) : asks === "price" ? (
        options[0] && <Price option={options[0]} />
      ) : (
        <Facets facet={asks} options={options} />
      )}
    </div>
  );
}
