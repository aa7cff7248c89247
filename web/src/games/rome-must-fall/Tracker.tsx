import { useEffect, useRef } from "preact/hooks";
import type { DiceFacts, TrackerState } from "../../api/types";
import { Die, Emblem } from "../../ui/art";
import { Explanation, tip } from "../../ui/notices";
import { percent, say } from "../../words";
import { ChanceAfter } from "./Advice";
import type { Attack } from "./animator";
import type { HintLoader } from "./hintLoader";
import { dangerOf, emblemOf, meaningOf } from "./marks";
import type { DiceSession, Tray } from "./tray";

interface Props {
  session: DiceSession;
  facts: DiceFacts;
  tray: Tray;
  hints: HintLoader;
  tracker: TrackerState;
  attacks: Attack[];
}

const verdict = (attack?: Attack) => (attack?.held === undefined ? "" : attack.held ? "held" : "lost");

function Slot({ session, facts, tray, hints, tracker, attacks }: Props) {
  const { assigned, red_on, cubes, turn } = session.board.value;
  const [placed, attack, name] = [assigned[tracker.id], attacks[turn], facts.words.name[tracker.id] ?? ""];
  const assignment = tray.assignment(tracker.id);
  const value = placed ?? (assignment && tray.selected?.value);
  const chances = value && !attack ? tracker.holds?.[value] : undefined;
  const [bare = 0, withCubes = 0] = [chances?.[0], chances?.[cubes]];
  const command = assignment ? { moves: assignment.moves } : session.controls?.take_backs[tracker.id];
  const label = placed
    ? (command ? say.sheet.lift : say.sheet.defended)(placed, name)
    : value
      ? say.sheet.assign(value, name)
      : name;
  const result = verdict(attack);
  return (
    <button
      type="button"
      class={`slot ${assignment ? "open" : ""}`}
      disabled={!command}
      onClick={() => command && session.play(command)}
    >
      <span class="unseen">{label}</span>
      <span class="socket">
        {placed ? (
          <Die key={placed} colour={red_on.includes(tracker.id) ? "red" : "white"} value={placed} />
        ) : (
          value && <Die colour="ghost" value={value} />
        )}
        <ChanceAfter hints={hints} options={[assignment]} />
      </span>
      <span class={`chance ${result}`} style={{ "--chance": bare }}>
        {result && <b>{say.sheet[result]}</b>}
        {chances && (
          <>
            <b>{percent(bare)}</b>
            <small>{withCubes > bare ? say.sheet.withCubes(withCubes) : say.sheet.toHold}</small>
          </>
        )}
      </span>
    </button>
  );
}

export function Tracker(props: Props) {
  const { session, facts, tracker, attacks } = props;
  const { id, timeline, marks, bonus } = tracker;
  const { turn, lost, step, resolved, trackers } = session.board.value;
  const [attack, value] = [attacks[turn], timeline[turn - 1] ?? 0];
  const struck = session.now.value
    ? session.now.value.tracker === id
    : step === "hold" && trackers[resolved]?.id === id;
  const danger = dangerOf(tracker, session.board.value, facts);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (struck) row.current?.scrollIntoView({ block: "nearest" });
  }, [struck]);
  return (
    <li ref={row} class={`tracker ${id} ${struck ? "struck" : ""} ${danger ?? ""}`} data-tracker={id}>
      <h2>
        <Emblem of={id} /> {facts.words.name[id]}
      </h2>
      <ul class={`marks ${tracker.raider ? "boxes-of-raid" : ""}`}>
        {marks.map((mark, place) => {
          const marked = place < (lost[id] ?? 0);
          const lines = [meaningOf(mark, facts), marked && say.sheet.marked];
          return (
            <li
              key={place}
              class={`${marked ? "marked" : ""} ${place === (lost[id] ?? 0) ? "next" : ""} ${mark.icon ?? ""}`}
              {...tip(<Explanation title={mark.name} lines={lines} />)}
            >
              {mark.icon && <Emblem of={emblemOf(mark) ?? ""} />}
              {mark.icon?.endsWith("+1") && !marked && <b aria-hidden="true">+1</b>}
              <span class="unseen">{[mark.name, ...lines].filter(Boolean).join(say.comma)}</span>
            </li>
          );
        })}
      </ul>
      {danger && (
        <p class="peril">
          <Emblem of={danger === "fatal" ? "ruin" : "fire"} /> {say.sheet.danger[danger]}
        </p>
      )}
      <div class="timeline" role="img" aria-label={say.sheet.timeline(timeline.slice(turn - 1).join(say.comma))}>
        {timeline.map((box, index) => (
          <span
            key={index}
            class={index + 1 === turn ? "now" : index < turn ? `past ${verdict(attacks[index + 1])}` : ""}
          >
            {box}
          </span>
        ))}
      </div>
      <div class="attack" {...tip(say.sheet.attackHint(value, bonus))}>
        <small>{bonus ? `${say.sheet.attack} +${bonus}` : say.sheet.attack}</small>
        <b>
          {attack && <Die colour="black" value={attack.black} />}
          {attack ? attack.total : say.sheet.attackOf(value + bonus)}
        </b>
      </div>
      <Slot {...props} />
    </li>
  );
}
