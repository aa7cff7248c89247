/** The dock during a review. */

import { ChevronLeft, ChevronRight, RotateCcw, Shuffle, X } from "lucide-preact";
import { serverInfo } from "../../api/serverInfo";
import type { Facts, ReviewedTurn, ReviewView } from "../../api/types";
import { gameUi } from "../../games/registry";
import { analyseMoment } from "../../session/analyser";
import type { AnySession } from "../../session/session";
import { notify } from "../../ui/notices";
import { percent, say, sentence } from "../../words";
import { Graph } from "./Graph";

interface Props {
  session: AnySession;
  facts: Facts;
}

function Turn({ session, facts, review, turn }: Props & { review: ReviewView; turn: ReviewedTurn }) {
  const { reviewer } = session;
  const { BetterMoves } = gameUi(session.scene.value.game);
  const hasCards = facts.roles.length > 0;
  const place = review.turns.indexOf(turn);
  const [first, ...others] = (turn.reasons ?? []).map(sentence);
  const analyse = () => analyseMoment(session.scene.value.id, turn.step).catch(notify);
  const step = (by: number, label: string, Icon: typeof X) => (
    <button
      type="button"
      class="icon-button"
      data-repeats
      aria-label={label}
      disabled={!review.turns[place + by]}
      onClick={() => reviewer.choose(review.turns[place + by])}
    >
      <Icon />
    </button>
  );
  return (
    <div class="reviewed">
      <header>
        {step(-1, say.review.earlier, ChevronLeft)}
        {step(1, say.review.later, ChevronRight)}
        <p role="status">
          <strong>
            {[say.turn(turn.turn), hasCards && session.scene.value.names[turn.seat]].filter(Boolean).join(" · ")}
          </strong>{" "}
          <small>
            {percent(turn.win_chance)} · {say.review.split(turn.loss, turn.luck)}
            {turn.corrected !== 0 && ` · ${say.review.corrected(turn.corrected)}`}
          </small>
        </p>
        {serverInfo.value.host && (
          <button type="button" class="button analyse" onClick={analyse}>
            {say.analysis.open}
          </button>
        )}
      </header>
      {first ? (
        <p class="fault">
          <b>{first}</b> {others.join(" ")}
        </p>
      ) : (
        <p class="quiet">{say.review.noMistake}</p>
      )}
      {(turn.hint || turn.plan) && (
        <div class="better">
          <b>{say.review.better}</b>
          {BetterMoves && <BetterMoves turn={turn} facts={facts} />}
        </div>
      )}
      {serverInfo.value.host && (
        <div class="again">
          <small>{say.review.again}</small>
          {review.same_deal && (
            <button type="button" class="button" onClick={() => reviewer.retry(false)}>
              <RotateCcw /> {hasCards ? say.review.sameCards : say.review.sameDice}
            </button>
          )}
          <button type="button" class="button" onClick={() => reviewer.retry(true)}>
            <Shuffle /> {hasCards ? say.review.newCards : say.review.newDice}
          </button>
        </div>
      )}
    </div>
  );
}

export function ReviewPanel({ session, facts }: Props) {
  const { reviewer } = session;
  const [review, turn, { progress, compiling }] = [
    reviewer.review.value,
    reviewer.chosen.value,
    reviewer.progress.value,
  ];
  const leave = () => {
    reviewer.close();
    session.leaveReplay();
  };
  const accuracy = review && !facts.roles.length && (review.exact ? say.survival.exact : say.survival.estimated);
  return (
    <div class="review">
      {!review && (
        <label class="reviewing">
          {compiling ? say.review.compiling : say.review.working}
          <progress value={compiling ? undefined : progress} />
        </label>
      )}
      {review && !turn && <p>{say.review.nothing}</p>}
      {review && turn && (
        <>
          <div class="overview">
            <p>
              <span class="key by-play">{say.review.play(review.loss)}</span>
              <span class="key by-luck">{say.review.luck(review.luck)}</span>
              <small>{review.untrained ? say.untrained : accuracy}</small>
            </p>
            <Graph review={review} reviewer={reviewer} />
            <div class="moments">
              <small>{review.moments.length ? say.review.costliest : say.review.clean}</small>
              {review.moments
                .flatMap((number) => review.turns.filter((each) => each.turn === number))
                .map((each) => (
                  <button
                    key={each.turn}
                    type="button"
                    aria-pressed={each === turn}
                    onClick={() => reviewer.choose(each)}
                  >
                    {say.turn(each.turn)} <b>{say.review.points(-each.loss)}</b>
                  </button>
                ))}
            </div>
          </div>
          <Turn session={session} facts={facts} review={review} turn={turn} />
        </>
      )}
      <button type="button" class="icon-button leave" aria-label={say.review.leave} onClick={leave}>
        <X />
      </button>
    </div>
  );
}
