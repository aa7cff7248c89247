/** What hints add to the sheet: a strip with the chance and the best move, and a tag on each option. */

import type { DiceFacts, Facts, Option } from "../../api/types";
import { Die, Emblem } from "../../ui/art";
import { tip } from "../../ui/notices";
import { finePercent, say } from "../../words";
import type { Counsel } from "./hintLoader";
import { SolveControl } from "./sheets/SolveControl";
import type { DiceSession } from "./tray";

export function ChanceAfter({ counsel, options }: { counsel: Counsel; options: (Option | undefined)[] }) {
  const after = counsel.after(...options);
  return (
    after && (
      <span class={`after ${after.best ? "best" : ""}`}>
        <span class="unseen">{after.best ? say.counsel.bestAfter : say.counsel.after}</span>
        {counsel.advice?.exact ? "" : "~"}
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
      {say.counsel.step[verb]}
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
    <ol class="counsel-plan" aria-label={say.counsel.best}>
      {plan.map((option, index) => (
        <Step key={index} option={option} facts={facts} />
      ))}
    </ol>
  );
}

export function Advice({ session, facts, counsel }: { session: DiceSession; facts: DiceFacts; counsel: Counsel }) {
  const { latest, advice, aim } = counsel;
  const brilliant = aim.value === "brilliant";
  return (
    <section class={`counsel ${advice ? "" : "stale"}`} aria-label={say.hint}>
      <p class="counsel-chance">
        <b>{latest ? finePercent(latest.chance) : "…"}</b>
        <small>
          {say.counsel.toReach[latest?.aim ?? aim.value]}
          <br />
          {latest && <strong>{latest.exact ? say.counsel.exact : say.counsel.estimated}</strong>}
        </small>
      </p>
      <PlanSteps plan={advice?.plan ?? []} facts={facts} />
      <button
        type="button"
        class="button primary"
        aria-disabled={!advice}
        onClick={() => advice && session.play({ moves: advice.plan.flatMap((option) => option.moves) })}
      >
        {say.counsel.follow}
      </button>
      <div class="counsel-more">
        {(brilliant || session.board.value.fires <= 1) && (
          <button
            type="button"
            class="button aim"
            aria-label={say.counsel.aim}
            aria-pressed={brilliant}
            {...tip(say.counsel.aim, false)}
            onClick={() => {
              aim.value = brilliant ? "survival" : "brilliant";
            }}
          >
            <Emblem of="laurel" /> <span class="wide-only">{say.counsel.brilliance}</span>
          </button>
        )}
        <SolveControl solver={counsel.solver} brief />
      </div>
    </section>
  );
}
