/** The dock while a hint is asked for. */
import { Lightbulb } from "lucide-preact";
import type { HintView } from "../../../api/types";
import { Dock } from "../../../table/Dock";
import { percent, say, sentence } from "../../../words";
import { useGame } from "../context";

export function Steps({ hint }: { hint: HintView }) {
  return (
    <ol class="hint-steps">
      {hint.steps.map((step, index) => (
        <li key={`${index} ${step.text}`}>
          <b>{index + 1}</b> {step.text}
        </li>
      ))}
      {hint.after_dice.length > 0 && <li class="quiet">{say.afterDice(hint.after_dice.join(say.comma))}</li>}
    </ol>
  );
}

export function Hints() {
  const { session, facts, hints } = useGame();
  const { advice, hint } = hints;
  const advising = session.scene.value.advice?.may_suggest;
  return (
    <Dock
      session={session}
      facts={facts}
      who={<Lightbulb />}
      question={advice ? say.hints : say.thinking}
      hint={advice?.shallow ? say.shallow : advice?.untrained && say.untrained}
      onCancel={() => hints.close()}
    >
      <div class="hints">
        {!advice && <progress class="thinking" aria-label={say.thinking} />}
        <div class="hint-choices">
          {advice?.hints.map((each, index) => (
            <button
              key={each.summary}
              type="button"
              class="hint-choice"
              aria-pressed={each === hint}
              onClick={() => {
                hints.chosen.value = index;
              }}
            >
              <span class="hint-chance">
                <b>{percent(each.chance)}</b> <small>{say.toWin}</small>
              </span>
              <span>{sentence(each.summary)}</span>
            </button>
          ))}
        </div>
        {hint && <Steps hint={hint} />}
        {hint && (
          <div class="ends">
            {session.analyser.isOffered && (
              <button type="button" class="button" onClick={() => session.analyser.begin()}>
                {say.analysis.open}
              </button>
            )}
            {hint.steps.length > 1 && !advising && (
              <button type="button" class="button" data-repeats="slowly" onClick={() => hints.follow(1)}>
                {say.nextStep}
              </button>
            )}
            <button type="button" class="button primary" onClick={() => hints.follow(hint.steps.length)}>
              {advising ? say.online.suggestIt : hint.steps.length > 1 ? say.playAll : say.play}
            </button>
          </div>
        )}
      </div>
    </Dock>
  );
}
