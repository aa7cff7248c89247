/** The dock during an analysis. */
import { Info, Trash2, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AnalysisView, Facts, LineView } from "../../api/types";
import { gameUi } from "../../games/registry";
import { nameOf } from "../../session/analyser";
import type { AnySession } from "../../session/session";
import { Explanation, tip } from "../../ui/notices";
import { finePercent, say, sentence } from "../../words";
import { points } from "../../words/figures";

interface Props {
  session: AnySession;
  facts: Facts;
}

const bound = (chance: number | null) => (100 * (chance ?? 0)).toFixed(1);

function Row({ session, view, line }: { session: AnySession; view: AnalysisView; line: LineView }) {
  const { analyser } = session;
  const hasIntervals = view.method === "sampled";
  const isChosen = line === analyser.chosen;
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isChosen) button.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  const isCompared = line.verdict !== "best" && line.verdict !== "equal";
  return (
    <button
      ref={button}
      type="button"
      class="analysed-line"
      data-source={line.source}
      data-verdict={line.verdict}
      aria-pressed={isChosen}
      onClick={() => analyser.choose(line)}
    >
      <span class="what">
        <i>{line.number}</i> {line.source !== "search" && <em>{say.analysis.source[line.source]}</em>}{" "}
        {sentence(line.summary)}
      </span>
      <span class="figure">
        <b>{finePercent(line.win_chance)}</b>{" "}
        {hasIntervals && <small>{say.analysis.range(bound(line.low), bound(line.high))}</small>}
      </span>
      <span class="figure difference">
        {isCompared ? <b>{points(line.difference)}</b> : <small>{say.analysis.level[line.verdict]}</small>}{" "}
        {isCompared && hasIntervals && (
          <small>{say.analysis.range(points(line.difference_low ?? 0), points(line.difference_high ?? 0))}</small>
        )}
      </span>
    </button>
  );
}

function Chosen({ session, facts, line }: Props & { line: LineView }) {
  const { BetterMoves } = gameUi(session.scene.value.game);
  const words = say.analysis;
  const reason = line.reason && (line.verdict === "lower" ? words.because : words.perhapsBecause)(line.reason);
  return (
    <div class="analysed" role="status">
      {BetterMoves && <BetterMoves turn={line} facts={facts} />}
      <p>
        <b>{line.same_as ? words.sameAs(line.same_as) : words.verdict[line.verdict]}</b> {!line.same_as && reason}{" "}
        {line.given > 0 && line.given < line.moves.length && <span class="quiet">{words.finishedBySearch}</span>}
      </p>
    </div>
  );
}

function Method({ session, view }: { session: AnySession; view: AnalysisView }) {
  const { analyser } = session;
  const words = say.analysis;
  const about = <Explanation lines={[...words.about[view.method], view.untrained && say.untrained]} />;
  return (
    <div class="analysis-method">
      <button type="button" class="icon-button" aria-label={words.aboutFigures} {...tip(about)}>
        <Info />
      </button>
      <small>
        {view.method === "sampled" ? words.sampled(view.samples) : words.method[view.method]}{" "}
        {view.untrained && say.untrained}
      </small>
      {analyser.working.value ? (
        <progress class="thinking" aria-label={say.thinking} />
      ) : (
        analyser.canSampleMore && (
          <button type="button" class="button" onClick={() => analyser.sampleMore()}>
            {words.more}
          </button>
        )
      )}
    </div>
  );
}

export function AnalysisPanel({ session, facts, inHand }: Props & { inHand?: ComponentChildren }) {
  const { analyser } = session;
  const { view, chosen } = analyser;
  const words = say.analysis;
  return (
    <div class="analysis" aria-busy={!view || analyser.working.value}>
      {!view && (
        <label class="reviewing">
          {analyser.compiling.value ? say.review.compiling : words.working}
          <progress />
        </label>
      )}
      {view && chosen && (
        <>
          <div class="analysis-columns">
            <strong>{words.title}</strong>
            <small>{facts.roles.length ? words.toWin : words.toSurvive}</small>
            <small>{words.against}</small>
          </div>
          <div class="analysed-lines">
            {view.lines.map((line) => (
              <Row key={nameOf(line)} session={session} view={view} line={line} />
            ))}
          </div>
          {inHand && <div class="analysis-hand">{inHand}</div>}
          <Chosen session={session} facts={facts} line={chosen} />
          <Method session={session} view={view} />
          <div class="analysis-buttons">
            {chosen.source === "own" && (
              <button
                type="button"
                class="icon-button"
                aria-label={words.remove}
                onClick={() => analyser.remove(chosen)}
              >
                <Trash2 />
              </button>
            )}
            <button type="button" class="button" onClick={() => analyser.play(chosen)}>
              {words.play(chosen.number)}
            </button>
            {analyser.canTry && (
              <button type="button" class="button primary" onClick={() => analyser.beginTrying()}>
                {words.tryOwn}
              </button>
            )}
          </div>
        </>
      )}
      <button type="button" class="icon-button leave" aria-label={words.leave} onClick={() => analyser.close()}>
        <X />
      </button>
    </div>
  );
}
