/** The deciding player's hand, as cards, and everybody's, as stacks. */
import { Eye, EyeOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Pawn } from "../ui/art";
import { Explanation, notify, tip } from "../ui/notices";
import { say, sentence } from "../words";
import { Card, Chip } from "./Card";
import { type CardSession, seatId, seatIndex, useGame } from "./context";

/** An Event is played by clicking it, wherever it is shown. */
function EventButton({ card, children }: { card: string; children: ComponentChildren }) {
  const { session, chooser, windows, names } = useGame();
  const offer = session.controls?.events[card];
  const playable = Boolean(offer?.options.length);
  function play() {
    windows.wait();
    if (offer && playable) chooser.beginEvent(card, offer.options);
    else if (offer?.why) notify([sentence(offer.why), ...names.about(card)].join(" ").trim());
  }
  const explanation = tip(<Explanation title={names.of(card)} lines={names.about(card)} />, !offer);
  return (
    <button
      type="button"
      class={`held-event ${playable ? "playable" : ""}`}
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

function Held({ cards, as: Face }: { cards: string[]; as: (props: { card: string }) => ComponentChildren }) {
  const { names } = useGame();
  return names.sorted(cards).map((card) => (
    <li key={card}>
      {names.suit(card) ? (
        <Face card={card} />
      ) : (
        <EventButton card={card}>
          <Face card={card} />
        </EventButton>
      )}
    </li>
  ));
}

/** Counting a seat's own heading as two cards. */
const CROWDED_CARDS = 27;

const seatInHand = ({ board, scene }: CardSession) =>
  board.value.treasury ? "p1" : (scene.value.deciding ?? board.value.active);

export function Hand() {
  const { session, names } = useGame();
  const board = session.board.value;
  const seat = seatInHand(session);
  const { hand, stored } = board.seats[seatIndex(seat)] ?? {};
  const cards = [...(hand ?? []), ...(stored ? [stored] : [])];
  return (
    <ul class="hand" aria-label={say.handOf(names.of(seat))}>
      <Held cards={cards} as={Card} />
    </ul>
  );
}

function FaceDown({ seat, cards }: { seat: string; cards: number }) {
  const { session, names, windows } = useGame();
  const show = () => {
    windows.wait();
    session.look(seat);
  };
  return (
    <button
      type="button"
      class="face-down"
      data-keeps-pace
      aria-label={say.showHand(names.of(seat), cards)}
      onClick={show}
    >
      {Array.from({ length: cards }, (_, card) => (
        <Card key={card} card={null} />
      ))}
      <Eye />
    </button>
  );
}

export function Team() {
  const { session, names } = useGame();
  const board = session.board.value;
  const crowded =
    board.seats.reduce((cards, seat) => cards + seat.hand_size + 2, board.treasury?.length ?? 0) > CROWDED_CARDS;
  return (
    <ul class={`team ${crowded ? "crowded" : ""}`}>
      {board.seats.map(({ role, city, hand, hand_size, stored }, index) => {
        const seat = seatId(index);
        const named = names.of(seat) !== names.of(role);
        return (
          <li key={seat} class={`seat ${role} ${seat === board.active && board.turn ? "active" : ""}`} data-seat={seat}>
            <button
              type="button"
              class="seat-head"
              aria-description={names.about(role)[0]}
              {...tip(<Explanation title={names.of(role)} lines={names.about(role)} />)}
            >
              <Pawn role={role} number={index + 1} />
              <strong>{names.of(seat)}</strong>
              <small>{[named && names.of(role), city && names.of(city)].filter(Boolean).join(" · ")}</small>
            </button>
            {hand === null && <FaceDown seat={seat} cards={hand_size} />}
            {session.looking.value === seat && hand && (
              <button type="button" class="face-down" onClick={() => session.look(null)}>
                <EyeOff /> {say.hideHand}
              </button>
            )}
            <ul class={`stack ${seat === seatInHand(session) ? "in-hand" : ""}`}>
              <Held cards={hand ?? []} as={Chip} />
              {stored && <li class="stack-note">{say.stored}:</li>}
              {stored && <Held cards={[stored]} as={Chip} />}
            </ul>
          </li>
        );
      })}
      {board.treasury && (
        <li class="seat">
          <strong class="seat-head">{say.treasury}</strong>
          <ul class="stack">
            <Held cards={board.treasury} as={Chip} />
          </ul>
        </li>
      )}
    </ul>
  );
}
