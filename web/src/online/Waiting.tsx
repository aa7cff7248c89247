/** The dock of an online game, whenever the move is not simply this person's. */
import { useSignal } from "@preact/signals";
import { Hand, MapPin, MessageSquareShare } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { type CardGame, useGame } from "../cards/context";
import { Replies, Speech } from "../cards/Teammates";
import { say } from "../words";
import { Join } from "./Join";
import type { Line } from "./line";

/** Somebody with no Event passes after a varying time, which tells the others nothing. */
const PASS_MS = [900, 2400] as const;

function GoOn({ line }: { line: Line }) {
  const [deadline, now] = [line.deadline.value, useSignal(Date.now())];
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
  const othersAreLate = line.room.waiting_for.some((seat) => !line.ownSeats.includes(seat));
  if (deadline === null || now.value < deadline || !othersAreLate) return null;
  return (
    <button type="button" class="button primary" onClick={() => line.send("go-on")}>
      {say.online.goOn}
    </button>
  );
}

function HoldOn({ line }: { line: Line }) {
  const on = line.room.holding.includes(line.room.you ?? "");
  return (
    <button
      type="button"
      class={`button ${on ? "primary" : ""}`}
      data-keeps-pace
      onClick={() => line.send("hold", { on: !on })}
    >
      <Hand /> {on ? say.resume : say.online.holdOn}
    </button>
  );
}

export function Point({ line }: { line: Line }) {
  const point = () => {
    line.pointing.value = !line.pointing.value;
  };
  return (
    <button type="button" class="button" data-keeps-pace aria-pressed={line.pointing.value} onClick={point}>
      <MapPin /> {say.online.point}
    </button>
  );
}

function Window({ line, powers }: { line: Line; powers: ComponentChildren }) {
  const { session, chooser } = useGame();
  const { revision, controls } = session.scene.value;
  const pass = () => session.play({ moves: ["continue"] });
  const offers = [...(controls?.buttons ?? []), ...Object.values(controls?.events ?? {})];
  const idle = !offers.some(({ options }) => options.length) && !line.room.holding.length && !chooser.canCancel;
  useEffect(() => {
    const timer = idle ? setTimeout(pass, PASS_MS[0] + Math.random() * (PASS_MS[1] - PASS_MS[0])) : 0;
    return () => clearTimeout(timer);
  }, [revision, idle]);
  return (
    <>
      <div class="actions">{powers}</div>
      <div class="ends">
        <button type="button" class="button primary" data-move="continue" onClick={pass}>
          {say.continue}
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

function namesOf(seats: string[], { names }: CardGame, line: Line): string {
  const isAway = (seat: string) => line.isAway(line.room.seats.find((each) => each.seat === seat)?.person ?? null);
  return seats.map((seat) => (isAway(seat) ? say.online.isAway(names.of(seat)) : names.of(seat))).join(say.comma);
}

/** Nothing, if the usual controls apply. `powers` are the buttons that work out of turn. */
export function onlineMoment(game: CardGame, line: Line, powers: ComponentChildren): Moment | null {
  const { session, chooser } = game;
  const { status, advice, bots } = session.scene.value;
  const { room, ownSeats } = line;
  if (status !== "playing" || chooser.canCancel) return null;
  const others = room.waiting_for.filter((seat) => !ownSeats.includes(seat) && !bots?.levels[seat]);
  const hint = others.length ? say.online.waitingFor(namesOf(others, game, line)) : bots?.intent && <Speech />;
  if (!ownSeats.length)
    return { hint, answers: room.you ? <small>{say.online.onlooker}</small> : <Join line={line} /> };

  const asked = room.questions.find(({ seat }) => ownSeats.includes(seat));
  if (asked) {
    const onReply = (reply: string) => line.send("reply", { question: asked.id, reply });
    return { question: asked.text ?? "", answers: <Replies kind={asked.kind} onReply={onReply} /> };
  }
  const asking = room.questions.filter(({ asker }) => ownSeats.includes(asker));
  if (asking[0]) {
    const withdraw = () => line.send("reply", { question: asking[0]?.id, reply: "no" });
    const seats = [...new Set(asking.map(({ seat }) => seat))];
    const answers = (
      <div class="ends">
        <button type="button" class="button" onClick={withdraw}>
          {say.online.withdraw}
        </button>
      </div>
    );
    return { question: asking[0].text ?? "", hint: say.online.waitingFor(namesOf(seats, game, line)), answers };
  }

  const controls = session.controls;
  const holders = room.holding.map((person) => room.people[person]).join(say.comma);
  if (controls?.mid_move || advice?.suggesting) return null;
  if (controls && !holders && (controls.acting || controls.asked.length)) return null;
  if (controls?.window && room.waiting_for.some((seat) => ownSeats.includes(seat))) {
    return { hint: say.online.eventHint, answers: <Window line={line} powers={powers} /> };
  }
  const answers = (
    <>
      <div class="actions">{powers}</div>
      <div class="ends aside">
        <Point line={line} />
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
        <HoldOn line={line} />
        <GoOn line={line} />
      </div>
    </>
  );
  return { question: holders ? say.online.held(holders) : undefined, hint, answers };
}
