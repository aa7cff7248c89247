/** A guided game's teacher: one idea, one task, and a ring on whatever is to be pressed next. */
import { GraduationCap } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Beat, GameName, Option } from "../../api/types";
import { actionOf } from "../../games/pandemic-family/actions";
import { say } from "../../words";

const pointer = new CSSStyleSheet();
document.adoptedStyleSheets = [pointer];

function withDice({ verb, colour = "", number, tracker }: Option): string[] {
  const control = tracker ? `[data-tracker="${tracker}"] .slot` : `:is([data-action="${verb}"], [data-move="${verb}"])`;
  if (!number) return [control];
  const die = `[data-die$="${colour} ${number}"]`;
  const inHand = `:has(${die}[aria-pressed="true"])`;
  return [`.table:not(${inHand}) ${die}`, `.table${inHand} ${control}`];
}

function withCards(game: GameName, option: Option, following?: Option): string[] {
  const { verb, moves, city, seat, card, colour, number } = option;
  const [onMap, event] = [`[data-city="${city}"] .target`, /^play (.*)/.exec(verb)?.[1]];
  const button = `:is([data-action="${actionOf(game, verb)}"], [data-move="${verb}"])`;
  const first = event ? `[data-event="${event}"]` : verb in say.travel ? onMap : button;
  const answers = [moves[0], "spend", "standard", seat, card, colour, number].filter((each) => each !== undefined);
  return [
    `.table:not(:has([data-asks])) ${first}`,
    // On a phone, the other hands are behind a button.
    ...(event ? [`.table:not(:has([data-asks], .side.open, :not(.side *)${first})) [data-opens="team"]`] : []),
    `.table:has([data-asks="city"]) ${onMap}`,
    `[data-choice^="${verb} ${following?.card ?? ""}"]:not([data-asks="way"] *)`,
    ...answers.map((answer) => `[data-choice="${answer}"]`),
  ];
}

export function Tutorial({ game, beat, waiting }: { game: GameName; beat: Beat; waiting: boolean }) {
  useEffect(() => {
    const [next, following] = waiting ? beat.moves : [];
    const targets = next && (game === "rome-must-fall" ? withDice(next) : withCards(game, next, following));
    pointer.replaceSync(targets ? `${targets.join()} { animation: beckon 1.4s infinite !important; }` : "");
    return () => pointer.replaceSync("");
  }, [beat, waiting]);
  return (
    <aside class="lesson" aria-label={say.lesson.title} style={{ "--done": (beat.beat - 1) / beat.beats }}>
      <span class="lesson-place">
        <GraduationCap /> {beat.task && say.lesson.place(beat.beat, beat.beats)}
      </span>
      <div role="status">
        <p>{beat.idea}</p>
        {beat.task && <strong>{beat.task}</strong>}
      </div>
    </aside>
  );
}
