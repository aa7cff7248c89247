import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Entry } from "../companion/Entry";
import { ReviewPanel } from "../review/ReviewPanel";
import type { Facts } from "../types";
import { say } from "../words";
import { Afterwards } from "./Afterwards";
import type { AnySession } from "./session";

interface Props {
  session: AnySession;
  facts: Facts;
  /** Whose decision it is, as a picture. */
  who?: ComponentChildren;
  /** Takes the place of the game's own prompt. */
  question?: string;
  hint?: ComponentChildren;
  onCancel?: () => void;
  children: ComponentChildren;
}

/** The line that says what is asked, over the controls that answer it. */
export function Dock({ session, facts, who, question, hint, onCancel, children }: Props) {
  const scene = session.scene.value;
  const narration = session.blocked.value && session.now.value?.text;
  const over = scene.status !== "playing";
  const dock = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A control that is used often vanishes, and the keyboard would be thrown back to the top of the page.
    if (document.activeElement === document.body && !document.querySelector("dialog")) dock.current?.focus();
  });
  const replayed = scene.replay?.caption;
  const { entry, chores = [] } = scene;
  const asked =
    (entry ? undefined : question) ??
    (scene.status === "abandoned" && !scene.replay ? say.abandonedText : scene.prompt);
  if (session.reviewer.open.value) {
    return (
      <section ref={dock} class="dock" tabIndex={-1} aria-label={say.review.open}>
        <ReviewPanel session={session} facts={facts} />
      </section>
    );
  }
  const usualHint = entry ? !entry[0]?.card && say.companion.pipsHint : hint;
  const answers = entry ? <Entry session={session} facts={facts} entry={entry} /> : children;
  return (
    <section ref={dock} class="dock" tabIndex={-1} aria-label={say.play}>
      {chores.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <div class="chores" role="log" tabIndex={0}>
          <b>{say.companion.chores}</b>
          {chores.map((chore, place) => (
            <span key={`${place} ${chore}`}>{chore}</span>
          ))}
        </div>
      )}
      <div class="prompt">
        {!narration && who}
        <p role="status" class={narration ? "unseen" : ""}>
          {asked}
        </p>
        {narration && <p aria-hidden="true">{narration}</p>}
        <small>{narration ? say.skipHint : over ? replayed && say.justNow(replayed) : usualHint}</small>
        {onCancel && (
          <button type="button" class="button cancel" onClick={onCancel}>
            {say.cancel}
          </button>
        )}
      </div>
      <div class="answers">{over ? <Afterwards session={session} facts={facts} /> : answers}</div>
    </section>
  );
}
