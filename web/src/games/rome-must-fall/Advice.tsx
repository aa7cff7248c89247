/** What hints add to the sheet: a strip with the chance and the best move, and a tag on each option. */

import type { DiceFacts, Facts, Option } from "../../api/types";
import { Die, Emblem } from "../../ui/art";
import { tip } from "../../ui/notices";
import { finePercent, say } from "../../words";
import type { HintLoader } from "./hintLoader";
import { SolveControl } from "./sheets/SolveControl";
import type { DiceSession } from "./tray";

export function ChanceAfter({ hints, options }: { hints: HintLoader; options: (Option | undefined)[] }) {
  const after = hints.after(...options);
  return (
    after && (
      <span class={`after ${after.best ? "best" : ""}`}>
        <span class="unseen">{after.best ? say.survival.bestAfter : say.survival.after}</span>
        {hints.advice?.exact ? "" : "~"}
        {finePercent(after.chance)}
      </span>
    )
  );
}

function Step({ option, facts }: { option: Option; facts: Facts }) {
  const { verb, colour, number, tracker } = option;
  const name = facts.words.name[tracker ?? ""];
  return (
    <li class={tracker} {...tip(verb === "assign" && name)}>
      {say.survival.step[verb]}
      {tracker && <Emblem of={tracker} />}
      {number && <Die colour={colour ?? "white"} value={number} />}
      <span class="unseen">
        {[name, colour && number ? say.sheet.die(colour, number) : number].filter(Boolean).join(" ")}
      </span>
    </li>
  );
}

export function PlanSteps({ plan, facts }: { plan: Option[]; facts: Facts }) {
  return (
    <ol class="counsel-plan" aria-label={say.survival.best}>
      {plan.map((option, index) => (
        <Step key={index} option={option} facts={facts} />
      ))}
    </ol>
  );
}

export function Advice({ session, facts, hints }: { session: DiceSession; facts: DiceFacts; hints: HintLoader }) {
  const { latest, advice, aim } = hints;
  const brilliant = aim.value === "brilliant";
  return (
    <section class={`counsel ${advice ? "" : "stale"}`} aria-label={say.hint}>
      <p class="counsel-chance">
        <b>{latest ? finePercent(latest.chance) : "…"}</b>
        <small>
          {say.survival.toReach[latest?.aim ?? aim.value]}
          <br />
          {latest && <strong>{latest.exact ? say.survival.exact : say.survival.estimated}</strong>}
        </small>
      </p>
      {latest ? (
        <PlanSteps plan={advice?.plan ?? []} facts={facts} />
      ) : (
        <div class="counsel-plan">
          <progress class="thinking" aria-label={say.thinking} />
        </div>
      )}
      <button
        type="button"
        class="button primary"
        aria-disabled={!advice}
        onClick={() => advice && session.play({ moves: advice.plan.flatMap((option) => option.moves) })}
      >
        {say.survival.follow}
      </button>
      <div class="counsel-more">
        {(brilliant || session.board.value.fires <= 1) && (
          <button
            type="button"
            class="button aim"
            aria-label={say.survival.aim}
            aria-pressed={brilliant}
            {...tip(say.survival.aim, false)}
            onClick={() => {
              aim.value = brilliant ? "survival" : "brilliant";
            }}
          >
            <Emblem of="laurel" /> <span class="wide-only">{say.survival.brilliance}</span>
          </button>
        )}
        <SolveControl solver={hints.solver} brief />
      </div>
    </section>
  );
}
