/** The deciding player's hand, as cards, and everybody's, as stacks. */
import { Bot, Eye, EyeOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SeatState } from "../../../api/types";
import { Presence } from "../../../features/online/Seats";
import { Pawn } from "../../../ui/art";
import { Explanation, notify, tip } from "../../../ui/notices";
import { say, sentence } from "../../../words";
import type { CardSession } from "../cardSession";
import { seatId, seatIndex, useGame } from "../context";
import { Card, Chip } from "./Card";

/** An Event is played by clicking it, wherever it is shown. */
function EventButton({ card, children }: { card: string; children: ComponentChildren }) {
  const { session, chooser, eventPauses, names } = useGame();
  const offer = session.controls?.events[card];
  const playable = Boolean(offer?.options.length);
  function play() {
    eventPauses.wait();
    if (playable && session.connection?.room.countdown) session.connection.send("hold");
    if (offer && playable) chooser.beginEvent(card, offer.options);
    else if (offer?.why) notify([sentence(offer.why), ...names.about(card)].join(" ").trim());
  }
  const explanation = tip(<Explanation title={names.of(card)} lines={names.about(card)} />, !offer);
  return (
    <button
      type="button"
      class={`held ${playable ? "playable" : ""}`}
      data-event={card}
      data-keeps-pace
      aria-description={names.about(card).join(" ")}
      {...explanation}
      onClick={(event) => {
        explanation.onClick?.(event);
        play();
      }}
    >
      {children}
    </button>
  );
}

/** A City card answers a question about cards, and otherwise stands for its city on the map. */
function CityCard({ card, children }: { card: string; children: ComponentChildren }) {
  const { chooser, names } = useGame();
  const [choice, city] = [chooser.choice, names.suit(card)?.city ?? ""];
  const asked = choice?.asks === "card" && choice.options.some((option) => option.card === card);
  if (!asked && !chooser.litCities().has(city)) return <>{children}</>;
  return (
    <button
      type="button"
      class="held playable"
      tabIndex={-1}
      onClick={() => (asked ? chooser.clickCard(card) : chooser.clickCity(city))}
    >
      {children}
    </button>
  );
}

function Held({ cards, as: Face }: { cards: string[]; as: (props: { card: string }) => ComponentChildren }) {
  const { names } = useGame();
  return names.sorted(cards).map((card) => (
    <li key={card}>
      {names.suit(card) ? (
        <CityCard card={card}>
          <Face card={card} />
        </CityCard>
      ) : (
        <EventButton card={card}>
          <Face card={card} />
        </EventButton>
      )}
    </li>
  ));
}

/** The team's panel has about a card for every so many pixels, counting each seat's heading as two cards. */
const isCrowded = (cards: number) => cards > (innerHeight - 300) / 17;

/** While another decides, a person keeps their own cards in hand. */
function seatInHand({ board, scene, connection }: CardSession): string {
  const { deciding, bots, names, looking } = scene.value;
  const seat = board.value.treasury ? "p1" : (looking ?? deciding ?? board.value.active);
  if (connection) return connection.ownSeats.includes(seat) ? seat : (connection.ownSeats[0] ?? seat);
  return bots?.levels[seat] ? (Object.keys(names).find((other) => !bots.levels[other]) ?? seat) : seat;
}

export function Hand() {
  const { session, names } = useGame();
  const board = session.board.value;
  const seat = seatInHand(session);
  const { hand, hand_size = 0, stored } = board.seats[seatIndex(seat)] ?? {};
  const cards = [...(hand ?? []), ...(stored ? [stored] : [])];
  return (
    <ul class="hand" aria-label={say.handOf(names.of(seat))}>
      {hand === null &&
        Array.from({ length: hand_size }, (_, place) => (
          <li key={place} aria-hidden="true">
            <Card card={null} />
          </li>
        ))}
      <Held cards={cards} as={Card} />
    </ul>
  );
}

function FaceDown({ seat, cards }: { seat: string; cards: number }) {
  const { session, names, eventPauses } = useGame();
  const show = () => {
    eventPauses.wait();
    session.passTo(seat);
  };
  const backs = Array.from({ length: cards }, (_, card) => <Card key={card} card={null} />);
  if (session.connection || session.scene.value.bots?.levels[seat]) {
    return (
      <span class="face-down" role="img" aria-label={say.online.hiddenHand(names.of(seat), cards)}>
        {backs}
      </span>
    );
  }
  return (
    <button
      type="button"
      class="face-down"
      data-keeps-pace
      aria-label={say.showHand(names.of(seat), cards)}
      onClick={show}
    >
      {backs}
      <Eye />
    </button>
  );
}

function Stack({ title, cards }: { title: string; cards: string[] }) {
  return (
    <li class="seat">
      <strong class="seat-head">{title}</strong>
      <ul class="stack">
        <Held cards={cards} as={Chip} />
      </ul>
    </li>
  );
}

function Seat({ index, state }: { index: number; state: SeatState }) {
  const { session, names } = useGame();
  const { role, city, hand, hand_size, hand_limit, stored } = state;
  const [seat, board] = [seatId(index), session.board.value];
  const active = seat === board.active && board.turn > 0;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (active) row.current?.scrollIntoView({ block: "nearest" });
  }, [active]);
  const level = session.scene.value.bots?.levels[seat];
  const named = !names.of(seat).includes(names.of(role));
  return (
    <li ref={row} class={`seat ${role} ${active ? "active" : ""}`} data-seat={seat}>
      <button
        type="button"
        class="seat-head"
        aria-description={names.about(role)[0]}
        {...tip(
          <Explanation
            title={names.of(role)}
            lines={[
              ...names.about(role),
              hand_limit ? say.handLimit(hand_limit) : null,
              level && say.botOf(say.botLevel[level] ?? level),
            ]}
          />,
        )}
      >
        <Pawn role={role} number={index + 1} />
        <strong>{names.of(seat)}</strong>
        {session.connection && (
          <Presence connection={session.connection} person={session.connection.room.seats[index]?.person ?? null} />
        )}
        {level && <Bot class="bot-badge" role="img" aria-label={say.botOf(say.botLevel[level] ?? level)} />}
        {hand_limit && (
          <small class="hand-limit" role="img" aria-label={say.handLimit(hand_limit)}>
            {hand_size}/{hand_limit}
          </small>
        )}
        <small>{[named && names.of(role), city && names.of(city)].filter(Boolean).join(" · ")}</small>
      </button>
      {hand === null && <FaceDown seat={seat} cards={hand_size} />}
      {session.looking.value === seat && hand && (
        <button type="button" class="face-down" onClick={() => session.look(null)}>
          <EyeOff /> {say.hideHand}
        </button>
      )}
      {!board.treasury && (
        <ul class={`stack ${seat === seatInHand(session) ? "in-hand" : ""}`}>
          <Held cards={hand ?? []} as={Chip} />
          {stored && <li class="stack-note">{say.stored}:</li>}
          {stored && <Held cards={[stored]} as={Chip} />}
        </ul>
      )}
    </li>
  );
}

export function Team() {
  const { seats, treasury } = useGame().session.board.value;
  const cards = seats.reduce((sum, seat) => sum + seat.hand_size + 2, treasury ? treasury.length + 4 : 0);
  return (
    <ul class={`team ${isCrowded(cards) ? "crowded" : ""}`}>
      {seats.map((state, index) => (
        <Seat key={seatId(index)} index={index} state={state} />
      ))}
      {treasury && <Stack title={say.sharedHand} cards={seats[0]?.hand ?? []} />}
      {treasury && <Stack title={say.treasury} cards={treasury} />}
    </ul>
  );
}
