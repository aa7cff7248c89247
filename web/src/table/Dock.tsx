import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Facts } from "../api/types";
import { AnalysisPanel } from "../features/analysis/AnalysisPanel";
import { OwnLine } from "../features/analysis/OwnLine";
import { Entry } from "../features/companion/Entry";
import { Instructions } from "../features/companion/Instructions";
import { ReviewPanel } from "../features/review/ReviewPanel";
import { gameUi } from "../games/registry";
import type { AnySession } from "../session/session";
import { say } from "../words";
import { GameOver } from "./GameOver";

interface Props {
  session: AnySession;
  facts: Facts;
  /** Whose decision it is, as a picture. */
  who?: ComponentChildren;
  /** Takes the place of the game's own prompt. */
  question?: string;
  hint?: ComponentChildren;
  onCancel?: () => void;
  /** The player has begun a move, whose question comes before an open analysis. */
  isChoosing?: boolean;
  /** What the player has to play with, if the analysis would otherwise cover it. */
  inHand?: ComponentChildren;
  children: ComponentChildren;
}

/** The line that says what is asked, over the controls that answer it. */
export function Dock({ session, facts, who, question, hint, onCancel, isChoosing, inHand, children }: Props) {
  const scene = session.scene.value;
  const { companion } = gameUi(scene.game);
  const narration = session.blocked.value && session.now.value?.text;
  const over = scene.status !== "playing";
  const dock = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A control that is used often vanishes, and the keyboard would be thrown back to the top of the page.
    if (document.activeElement === document.body && !document.querySelector("dialog")) dock.current?.focus();
  });
  const replayed = scene.replay?.caption;
  const putOffAt = useSignal(""); // the moment at which the player wanted the usual controls rather than the cards
  const moment = `${session.played.value} ${session.log.value.at(-1)?.step}`;
  const next = onCancel ? null : scene.next_entry;
  const nextCard = next?.entry[0]?.card && putOffAt.value !== moment ? next : null;
  const nextDie = next?.entry[0]?.card ? null : next;
  const entry = scene.entry ?? nextCard?.entry;
  const putOff = () => {
    putOffAt.value = moment;
  };
  const asked =
    (entry ? nextCard?.prompt : question) ??
    (scene.status === "abandoned" && !scene.replay ? say.abandonedText : scene.prompt);
  if (session.reviewer.open.value) {
    return (
      <section ref={dock} class="dock" tabIndex={-1} aria-label={say.review.open}>
        <ReviewPanel session={session} facts={facts} />
      </section>
    );
  }
  if (session.analyser.open.value && !isChoosing) {
    return (
      <section ref={dock} class="dock" tabIndex={-1} aria-label={say.analysis.title}>
        <AnalysisPanel session={session} facts={facts} inHand={inHand} />
      </section>
    );
  }
  const usualHint = entry ? Boolean(entry[0]?.face ?? entry[0]?.number) && say.companion.pipsHint : hint;
  const answers = entry ? <Entry session={session} facts={facts} entry={entry} /> : children;
  return (
    <section ref={dock} class="dock" tabIndex={-1} aria-label={say.play}>
      <Instructions session={session} />
      <OwnLine session={session} />
      <div class="prompt">
        {!narration && who}
        <p role="status" class={narration ? "unseen" : ""}>
          {asked}
        </p>
        {narration && <p aria-hidden="true">{narration}</p>}
        <small>{narration ? say.skipHint : over ? replayed && say.justNow(replayed) : usualHint}</small>
        {nextCard?.has_other_moves && (
          <button type="button" class="button cancel" data-put-off onClick={putOff}>
            {say.companion.eventFirst}
          </button>
        )}
        {onCancel && (
          <button type="button" class="button cancel" onClick={onCancel}>
            {say.cancel}
          </button>
        )}
      </div>
      {!onCancel && !!scene.destinations?.length && companion && <companion.Shortcuts session={session} />}
      <div class="answers">{over ? <GameOver session={session} facts={facts} /> : answers}</div>
      {nextDie && (
        <div class="next-die">
          <small>{say.companion.orNext(nextDie.prompt)}</small>
          <Entry session={session} facts={facts} entry={nextDie.entry} />
        </div>
      )}
    </section>
  );
}
