/** What players say to each other, over the map: the goal, suggestions, and the chat. */
import { type Signal, useSignal } from "@preact/signals";
import { MessagesSquare, Users, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Chat, Said } from "../../../features/online/Chat";
import { People } from "../../../features/online/People";
import type { Connection } from "../../../session/connection";
import { Awaited } from "../../../ui/Awaited";
import { say } from "../../../words";
import { useGame } from "../context";
import { Absences } from "./Absences";
import { Missed } from "./Missed";
import { Point } from "./Waiting";

const FRESH_MS = 7000;
const FRESH_LINES = 3;

function Goal({ connection }: { connection: Connection }) {
  const { session, names } = useGame();
  const { board, status } = session.scene.value;
  const { goal, advice_by_invitation, seats } = connection.room;
  const isPerson = seats.some(({ seat, person }) => seat === board.active && person);
  if (status !== "playing" || !isPerson || board.step !== "actions" || !(goal || advice_by_invitation)) return null;
  const name = names.of(board.active);
  if (!connection.ownSeats.includes(board.active) || goal?.invites) {
    return (
      <p class="remark">
        {goal && <q>{goal.text}</q>}
        <small>{goal?.invites ? say.online.invites(name) : say.online.uninvited(name)}</small>
      </p>
    );
  }
  function state(event: SubmitEvent) {
    event.preventDefault();
    const text = new FormData(event.currentTarget as HTMLFormElement).get("goal");
    connection.send("goal", { text, invites: event.submitter?.dataset.invites === "yes" });
  }
  return (
    <form key={board.turn} class="remark goal" onSubmit={state}>
      <input
        name="goal"
        required
        maxLength={200}
        autocomplete="off"
        defaultValue={goal?.text}
        aria-label={say.online.goal}
        placeholder={say.online.goal}
      />
      <button type="submit" class="button">
        {say.online.stateGoal}
      </button>
      <button type="submit" class="button primary" data-invites="yes">
        {say.online.askAdvice}
      </button>
    </form>
  );
}

function Suggestions({ connection }: { connection: Connection }) {
  const { session } = useGame();
  const { deciding, revision } = session.scene.value;
  const { suggestions, people, you } = connection.room;
  if (revision !== connection.scene.value.revision) return null;
  return suggestions.map(({ by, moves, text }) => (
    <p key={by} class="remark suggestion">
      <span>
        <small>{say.online.suggests(people[by] ?? "")}</small> {text}
      </span>
      {connection.ownSeats.includes(deciding ?? "") && (
        <button type="button" class="button primary" onClick={() => session.play({ moves })}>
          {say.online.accept}
        </button>
      )}
      {by === you && (
        <button type="button" class="button" onClick={() => connection.send("suggest", { revision, moves: [] })}>
          {say.online.withdraw}
        </button>
      )}
    </p>
  ));
}

/** Lines that came while the chat was shut show for a moment. */
function Fresh({ connection, read }: { connection: Connection; read: number }) {
  const last = connection.chat.value.at(-1)?.number ?? 0;
  const faded = useSignal(last);
  useEffect(() => {
    const timer = setTimeout(() => {
      faded.value = last;
    }, FRESH_MS);
    return () => clearTimeout(timer);
  }, [last]);
  const lines = connection.chat.value.filter(({ number }) => number > Math.max(read, faded.value)).slice(-FRESH_LINES);
  return (
    <div class="fresh" role="log">
      {lines.map((each) => (
        <Said key={each.number} line={each} />
      ))}
    </div>
  );
}

export function TalkButton({ connection, open }: { connection: Connection; open: Signal<boolean> }) {
  const ownName = connection.room.people[connection.room.you ?? ""];
  const fromOthers = connection.chat.value.filter(({ name }) => name !== null && name !== ownName);
  const unread = fromOthers.filter(({ number }) => number > connection.read.value).length;
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <button type="button" class="tool talk-button" data-keeps-pace aria-pressed={open.value} onClick={toggle}>
      <MessagesSquare /> <span>{say.online.table}</span>
      {unread > 0 && <b aria-hidden="true">{unread}</b>}
    </button>
  );
}

export function Talk({ connection, open }: { connection: Connection; open: Signal<boolean> }) {
  const { facts } = useGame();
  const people = useSignal(false);
  const show = (which: Signal<boolean>, shown: boolean) => () => {
    which.value = shown;
  };
  return (
    <>
      <div class="talk" data-keeps-pace>
        <Absences connection={connection} onPeople={show(people, true)} />
        <Missed connection={connection} />
        <Goal connection={connection} />
        <Suggestions connection={connection} />
        {connection.pointing.value && <p class="remark">{say.online.pointing}</p>}
        {!open.value && <Fresh connection={connection} read={connection.read.value} />}
      </div>
      {open.value && !connection.pointing.value && (
        <aside class="talk-panel" data-keeps-pace aria-label={say.online.table}>
          <Awaited onShow={show(open, false)} />
          <header>
            <button type="button" class="button" onClick={show(people, true)}>
              <Users /> {say.online.people}
            </button>
            {connection.room.you && <Point connection={connection} />}
            <button type="button" class="icon-button" aria-label={say.close} onClick={show(open, false)}>
              <X />
            </button>
          </header>
          <Chat connection={connection} />
        </aside>
      )}
      {people.value && <People connection={connection} facts={facts} onClose={show(people, false)} />}
    </>
  );
}

/** On the map: where somebody points, and where suggestions lead. */
export function Pins({ connection }: { connection: Connection }) {
  const { geography } = useGame();
  const { suggestions, people } = connection.room;
  const ping = connection.ping.value;
  const pins = [...suggestions.map(({ by, city }) => ({ name: people[by], city })), ...(ping ? [ping] : [])];
  return pins.map(({ name, city }) => {
    if (!city) return null;
    const { x, y } = geography.at(city);
    return (
      <g key={`${name} ${city}`} class="pin" data-pin={city} transform={`translate(${x} ${y})`}>
        <circle r="22" />
        <text y="-36">{name}</text>
      </g>
    );
  });
}
