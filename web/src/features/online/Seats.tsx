/** Who has each seat and role, with whatever this person may do about it. */
import { Bot, Plus, X } from "lucide-preact";
import { setupOf, teamOf } from "../../api/setups";
import type { Facts, SeatView } from "../../api/types";
import type { Connection } from "../../session/connection";
import { Pawn } from "../../ui/art";
import { BOTS, say } from "../../words";

const FEWEST_SEATS = 2;

export function Presence({ connection, person }: { connection: Connection; person: string | null }) {
  const away = connection.isAway(person);
  const label = away ? say.online.away : say.online.here;
  return person ? <i class={`presence ${away ? "away" : ""}`} role="img" aria-label={label} title={label} /> : null;
}

interface Props {
  connection: Connection;
  facts: Facts;
  seat: SeatView;
  number: number;
}

/** A refusal, or a question, leaves the list on what the server has. */
const sending = (send: (value: string) => Promise<boolean> | undefined, now: string) => async (event: Event) => {
  const list = event.currentTarget as HTMLSelectElement;
  if (!(await send(list.value))) list.value = now;
};

/** Giving up one's own seat is asked about first. */
function giveSeat(connection: Connection, { seat, person }: SeatView, to: string) {
  const { you, lobby, people } = connection.room;
  const act = () => connection.send("seat", { seat, to });
  if (person !== you) return act();
  const { leaveSeat, leaveQuestion, leaveShowsHand } = say.online;
  const showsHand = connection.scene.value.settings.private_hands && !lobby && (to === "nobody" || to in people);
  const text = showsHand ? leaveShowsHand : leaveQuestion[to === "nobody" ? "free" : "given"];
  connection.question.value = { title: leaveSeat, text, yes: leaveSeat, act };
}

function Holder({ connection, seat, number }: Props) {
  const { person, bot, kept_for } = seat;
  const { people, you, lobby } = connection.room;
  const playing = connection.scene.value.status === "playing";
  const holder = person ?? bot ?? "nobody";
  // Whoever gets a seat sees its hand, so only its own player may give a private one to somebody else.
  const owner =
    connection.scene.value.settings.private_hands && !lobby && holder !== you && (kept_for ?? person ?? bot);
  if (playing && connection.isHost && (lobby || !person || person === you || connection.isAway(person))) {
    return (
      <select
        aria-label={say.playerOf(number)}
        value={holder}
        onChange={sending((to) => giveSeat(connection, seat, to), holder)}
      >
        <option value="nobody">{say.online.free}</option>
        {Object.entries(people)
          .filter(([id]) => !owner || id === owner)
          .map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        {BOTS.map((level) => (
          <option key={level} value={level}>
            {say.botOf(say.botLevel[level] ?? level)}
          </option>
        ))}
      </select>
    );
  }
  const to = person && person === you ? "nobody" : (owner ? owner === you : !person && !bot) && "me";
  return (
    <span class="holder">
      <bdi class={holder === "nobody" ? "quiet" : ""}>
        {person ? people[person] : bot ? say.botOf(say.botLevel[bot] ?? bot) : say.online.free}
      </bdi>
      {playing && you && to && (
        <button
          type="button"
          class={`button ${to === "me" && !connection.ownSeats.length ? "primary" : ""}`}
          onClick={() => giveSeat(connection, seat, to)}
        >
          {to === "me" ? say.online.sit : say.online.leave}
        </button>
      )}
    </span>
  );
}

function Role({ connection, facts, seat: { seat, person, role }, number }: Props) {
  const { lobby, you, seats } = connection.room;
  const setup = setupOf(facts, connection.scene.value.summary.options);
  if (!lobby || !you || (person ? person !== you : !connection.isHost)) {
    return <span class="role">{role ? setup.name[role] : say.drawnRole}</span>;
  }
  return (
    <select
      aria-label={say.roleOf(number)}
      value={role ?? ""}
      onChange={sending((picked) => connection.send("role", { seat, role: picked || null }), role ?? "")}
    >
      <option value="">{say.drawnRole}</option>
      {teamOf(setup, seats.length).roles.map((each) => (
        <option key={each} value={each} disabled={each !== role && seats.some((other) => other.role === each)}>
          {setup.name[each]}
        </option>
      ))}
    </select>
  );
}

export function Seats({ connection, facts }: { connection: Connection; facts: Facts }) {
  const { seats, people, lobby } = connection.room;
  const { people: here, watchers } = connection.here.value;
  const standing = here.filter((id) => people[id] && !seats.some(({ person }) => person === id));
  const onlookers = [...standing.map((id) => people[id]), watchers > 0 && say.online.unnamed(watchers)].filter(Boolean);
  const { status, revision, summary } = connection.scene.value;
  const setup = setupOf(facts, summary.options);
  const maySetSeats = lobby && connection.isHost && status === "playing";
  return (
    <>
      <ol class="seats">
        {seats.map((seat, index) => (
          <li key={seat.seat} data-seat={seat.seat}>
            <Pawn role={seat.role ?? "undrawn"} number={index + 1} />
            <span class="attendance">
              {seat.bot ? <Bot /> : <Presence connection={connection} person={seat.person} />}
            </span>
            <Holder connection={connection} facts={facts} seat={seat} number={index + 1} />
            <Role connection={connection} facts={facts} seat={seat} number={index + 1} />
            {maySetSeats && !seat.person && seats.length > FEWEST_SEATS && (
              <button
                type="button"
                class="icon-button remove-seat"
                aria-label={say.online.removeSeat(index + 1)}
                title={say.online.removeSeat(index + 1)}
                onClick={() => connection.send("remove-seat", { seat: seat.seat, revision })}
              >
                <X />
              </button>
            )}
            {lobby && seat.role && <small>{setup.about[seat.role]}</small>}
          </li>
        ))}
      </ol>
      {maySetSeats && seats.length < Math.max(...setup.teams.map(({ players }) => players)) && (
        <button type="button" class="button add-seat" onClick={() => connection.send("add-seat", { revision })}>
          <Plus /> {say.online.addSeat}
        </button>
      )}
      {onlookers.length > 0 && <small>{say.online.watching(onlookers.join(say.comma))}</small>}
    </>
  );
}
