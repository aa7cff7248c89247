/** The dock of an online game, whenever the move is not simply this person's. */
import { useSignal } from "@preact/signals";
import { CirclePause, Hand, MapPin, MessageSquareShare } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Join } from "../../../features/online/Join";
import type { Connection } from "../../../session/connection";
import { tip } from "../../../ui/notices";
import { say } from "../../../words";
import { type CardGame, useGame } from "../context";
import { CardChoice } from "../controls/Choices";
import { Replies, Speech } from "../controls/Teammates";

function GoOn({ connection }: { connection: Connection }) {
  const [deadline, now] = [connection.deadline.value, useSignal(Date.now())];
  useEffect(() => {
    const timer = setTimeout(
      () => {
        now.value = Number.POSITIVE_INFINITY;
      },
      Math.min((deadline ?? Number.POSITIVE_INFINITY) - Date.now(), 2 ** 30),
    );
    now.value = Date.now();
    return () => clearTimeout(timer);
  }, [deadline]);
  const othersAreLate = connection.room.waiting_for.some((seat) => !connection.ownSeats.includes(seat));
  if (deadline === null || now.value < deadline || !othersAreLate) return null;
  return (
    <button type="button" class="button primary" onClick={() => connection.send("go-on")}>
      {say.online.goOn}
    </button>
  );
}

function HoldOn({ connection }: { connection: Connection }) {
  const on = connection.room.holding.includes(connection.room.you ?? "");
  return (
    <button
      type="button"
      class={`button ${on ? "primary" : ""} ${connection.room.countdown ? "wait passing" : ""}`}
      style={{ "--grace": `${connection.room.countdown ?? 0}s` }}
      data-keeps-pace
      onClick={() => connection.send("hold", { on: !on })}
    >
      <Hand /> {on ? say.resume : say.online.holdOn}
    </button>
  );
}

export function Point({ connection }: { connection: Connection }) {
  const point = () => {
    connection.pointing.value = !connection.pointing.value;
  };
  return (
    <button type="button" class="button" data-keeps-pace aria-pressed={connection.pointing.value} onClick={point}>
      <MapPin /> {say.online.point}
    </button>
  );
}

/** With private hands the game waits only for those who ask it to, and everybody can see who has asked. */
function StopForMe({ connection }: { connection: Connection }) {
  const { session } = useGame();
  const { settings, controls } = session.scene.value;
  const on = connection.room.seats.some(({ seat, pauses }) => pauses !== "none" && connection.ownSeats.includes(seat));
  if (!settings.private_hands || !(on || Object.values(controls?.events ?? {}).some(({ options }) => options.length)))
    return null;
  return (
    <button
      type="button"
      class="button"
      aria-pressed={on}
      data-keeps-pace
      {...tip(say.online.stopForMeAbout, false)}
      onClick={() => connection.send("preferences", { pauses: on ? "none" : "matters" })}
    >
      <CirclePause /> {say.online.stopForMe}
    </button>
  );
}

/** Nothing passes by itself here: who passed, and how soon, would tell who holds no Event. */
function Window({ connection, powers }: { connection: Connection; powers: ComponentChildren }) {
  const { session } = useGame();
  const { countdown, passed } = connection.room;
  const hasPassed = connection.ownSeats.every((seat) => passed.includes(seat));
  return (
    <>
      <div class="actions">{powers}</div>
      <div class="ends">
        {countdown === null ? (
          <StopForMe connection={connection} />
        ) : (
          <HoldOn key={session.scene.value.revision} connection={connection} />
        )}
        <button
          type="button"
          class="button primary"
          data-move="continue"
          disabled={hasPassed}
          onClick={() => session.play({ moves: ["continue"] })}
        >
          {say.continue}
        </button>
      </div>
    </>
  );
}

function HandOverCard({ cards, onReply }: { cards: string[]; onReply: (reply: string, card?: string) => void }) {
  return (
    <>
      <div class="choices">
        {cards.map((card) => (
          <CardChoice key={card} card={card} caption={say.online.handItOver} onChoose={() => onReply("yes", card)} />
        ))}
      </div>
      <div class="ends">
        <button type="button" class="button" onClick={() => onReply("no")}>
          {say.refuse}
        </button>
      </div>
    </>
  );
}

export interface Moment {
  question?: string;
  hint?: ComponentChildren;
  answers: ComponentChildren;
}

function namesOf(seats: string[], { names }: CardGame, connection: Connection): string {
  const isAway = (seat: string) =>
    connection.isAway(connection.room.seats.find((each) => each.seat === seat)?.person ?? null);
  return seats.map((seat) => (isAway(seat) ? say.online.isAway(names.of(seat)) : names.of(seat))).join(say.comma);
}

/** Nothing, if the usual controls apply. `powers` are the buttons that work out of turn. */
export function onlineMoment(game: CardGame, connection: Connection, powers: ComponentChildren): Moment | null {
  const { session, chooser } = game;
  const { status, advice, bots } = session.scene.value;
  const { room, ownSeats } = connection;
  if (status !== "playing" || chooser.canCancel) return null;
  const others = room.waiting_for.filter((seat) => !ownSeats.includes(seat) && !bots?.levels[seat]);
  const hint = others.length ? say.online.waitingFor(namesOf(others, game, connection)) : bots?.intent && <Speech />;
  const kept = room.seats.find(({ kept_for }) => kept_for && kept_for === room.you);
  if (kept && !ownSeats.length) {
    const answers = (
      <div class="ends">
        <button type="button" class="button primary" onClick={() => connection.send("seat", { seat: kept.seat })}>
          {say.online.sitAgain}
        </button>
      </div>
    );
    return { question: kept.bot ? say.online.botStoodIn : say.online.seatKept, answers };
  }
  if (!ownSeats.length)
    return { hint, answers: room.you ? <small>{say.online.onlooker}</small> : <Join connection={connection} /> };

  const asked = room.questions.find(({ seat }) => ownSeats.includes(seat));
  if (asked) {
    const { id, kind, cards } = asked;
    const onReply = (reply: string, card?: string) => connection.send("reply", { question: id, reply, card });
    const answers = cards ? (
      <HandOverCard cards={cards} onReply={onReply} />
    ) : (
      <Replies kind={kind} onReply={onReply} />
    );
    return { question: asked.text ?? "", hint: cards?.length === 0 && say.online.noSuchCard, answers };
  }
  const asking = room.questions.filter(({ asker }) => ownSeats.includes(asker));
  if (asking[0]) {
    const withdraw = () => connection.send("reply", { question: asking[0]?.id, reply: "no" });
    const seats = [...new Set(asking.map(({ seat }) => seat))];
    const answers = (
      <div class="ends">
        <button type="button" class="button" onClick={withdraw}>
          {say.online.withdraw}
        </button>
      </div>
    );
    return { question: asking[0].text ?? "", hint: say.online.waitingFor(namesOf(seats, game, connection)), answers };
  }

  const controls = session.controls;
  const holders = room.holding.map((person) => room.people[person]).join(say.comma);
  if (controls?.mid_move || advice?.suggesting) return null;
  if (controls && !holders && (controls.acting || controls.asked.length)) return null;
  if (controls?.window && (room.countdown !== null || room.waiting_for.some((seat) => ownSeats.includes(seat)))) {
    const holdsEvent = Object.values(controls.events).some(({ options }) => options.length);
    return { hint: holdsEvent && say.online.eventHint, answers: <Window connection={connection} powers={powers} /> };
  }
  const answers = (
    <>
      <div class="actions">{powers}</div>
      <div class="ends aside">
        <Point connection={connection} />
        {advice?.may_suggest && (
          <button
            type="button"
            class="button"
            aria-disabled={advice.uninvited}
            onClick={() => session.beginSuggesting()}
          >
            <MessageSquareShare /> {say.online.suggest}
          </button>
        )}
        <StopForMe connection={connection} />
        <HoldOn connection={connection} />
        <GoOn connection={connection} />
      </div>
    </>
  );
  return { question: holders ? say.online.held(holders) : undefined, hint, answers };
}
