/** Who has each seat and role, with whatever this person may do about it. */
import { Bot, Plus, X } from "lucide-preact";
import type { RoomSeat } from "../../api/onlineTypes";
import type { CardFacts } from "../../api/types";
import { Pawn } from "../../ui/art";
import { BOTS, say } from "../../words";
import type { Line } from "./connection";

const FEWEST_SEATS = 2;

export function Presence({ line, person }: { line: Line; person: string | null }) {
  const away = line.isAway(person);
  const label = away ? say.online.away : say.online.here;
  return person ? <i class={`presence ${away ? "away" : ""}`} role="img" aria-label={label} title={label} /> : null;
}

interface Props {
  line: Line;
  facts: CardFacts;
  seat: RoomSeat;
  number: number;
}

/** A refusal, or a question, leaves the list on what the server has. */
const sending = (send: (value: string) => Promise<boolean> | undefined, now: string) => async (event: Event) => {
  const list = event.currentTarget as HTMLSelectElement;
  if (!(await send(list.value))) list.value = now;
};

/** Giving up one's own seat is asked about first. */
function giveSeat(line: Line, { seat, person }: RoomSeat, to: string) {
  const { you, lobby, people } = line.room;
  const act = () => line.send("seat", { seat, to });
  if (person !== you) return act();
  const { leaveSeat, leaveQuestion, leaveShowsHand } = say.online;
  const showsHand = line.scene.value.settings.private_hands && !lobby && (to === "nobody" || to in people);
  const text = showsHand ? leaveShowsHand : leaveQuestion[to === "nobody" ? "free" : "given"];
  line.question.value = { title: leaveSeat, text, yes: leaveSeat, act };
}

function Holder({ line, seat, number }: Props) {
  const { person, bot, kept_for } = seat;
  const { people, you, lobby } = line.room;
  const playing = line.scene.value.status === "playing";
  const holder = person ?? bot ?? "nobody";
  // Whoever gets a seat sees its hand, so only its own player may give a private one to somebody else.
  const owner = line.scene.value.settings.private_hands && !lobby && holder !== you && (kept_for ?? person ?? bot);
  if (playing && line.isHost && (lobby || !person || person === you || line.isAway(person))) {
    return (
      <select
        aria-label={say.playerOf(number)}
        value={holder}
        onChange={sending((to) => giveSeat(line, seat, to), holder)}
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
          class={`button ${to === "me" && !line.ownSeats.length ? "primary" : ""}`}
          onClick={() => giveSeat(line, seat, to)}
        >
          {to === "me" ? say.online.sit : say.online.leave}
        </button>
      )}
    </span>
  );
}

function Role({ line, facts, seat: { seat, person, role }, number }: Props) {
  const { lobby, you, seats } = line.room;
  if (!lobby || !you || (person ? person !== you : !line.isHost)) {
    return <span class="role">{role ? facts.words.name[role] : say.drawnRole}</span>;
  }
  return (
    <select
      aria-label={say.roleOf(number)}
      value={role ?? ""}
      onChange={sending((picked) => line.send("role", { seat, role: picked || null }), role ?? "")}
    >
      <option value="">{say.drawnRole}</option>
      {facts.roles.map((each) => (
        <option key={each} value={each} disabled={each !== role && seats.some((other) => other.role === each)}>
          {facts.words.name[each]}
        </option>
      ))}
    </select>
  );
}

export function Seats({ line, facts }: { line: Line; facts: CardFacts }) {
  const { seats, people, lobby } = line.room;
  const { people: here, watchers } = line.here.value;
  const standing = here.filter((id) => people[id] && !seats.some(({ person }) => person === id));
  const onlookers = [...standing.map((id) => people[id]), watchers > 0 && say.online.unnamed(watchers)].filter(Boolean);
  const { status, revision } = line.scene.value;
  const maySetSeats = lobby && line.isHost && status === "playing";
  return (
    <>
      <ol class="seats">
        {seats.map((seat, index) => (
          <li key={seat.seat} data-seat={seat.seat}>
            <Pawn role={seat.role ?? "undrawn"} number={index + 1} />
            <span class="attendance">{seat.bot ? <Bot /> : <Presence line={line} person={seat.person} />}</span>
            <Holder line={line} facts={facts} seat={seat} number={index + 1} />
            <Role line={line} facts={facts} seat={seat} number={index + 1} />
            {maySetSeats && !seat.person && seats.length > FEWEST_SEATS && (
              <button
                type="button"
                class="icon-button remove-seat"
                aria-label={say.online.removeSeat(index + 1)}
                title={say.online.removeSeat(index + 1)}
                onClick={() => line.send("remove-seat", { seat: seat.seat, revision })}
              >
                <X />
              </button>
            )}
            {lobby && seat.role && <small>{facts.words.about[seat.role]}</small>}
          </li>
        ))}
      </ol>
      {maySetSeats && seats.length < Math.max(...facts.players) && (
        <button type="button" class="button add-seat" onClick={() => line.send("add-seat", { revision })}>
          <Plus /> {say.online.addSeat}
        </button>
      )}
      {onlookers.length > 0 && <small>{say.online.watching(onlookers.join(say.comma))}</small>}
    </>
  );
}
