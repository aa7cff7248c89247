/** The chance of winning, turn by turn. In each, play takes the line down first, and then luck moves it on. */
import type { ReviewView } from "../../api/types";
import type { Reviewer } from "../../session/reviewer";
import { percent, say } from "../../words";

const PLAY_SHARE = 0.4;

export function Graph({ review, reviewer }: { review: ReviewView; reviewer: Reviewer }) {
  const { turns, moments } = review;
  const point = (x: number, chance: number) => `${x} ${1 - Math.min(1, Math.max(0, chance))}`;
  const pieces = turns.map(({ win_chance, loss, luck }, x) => [
    point(x, win_chance),
    point(x + PLAY_SHARE, win_chance - loss),
    point(x + 1, win_chance - loss + luck),
  ]);
  const lines = (from: number, wanted: (loss: number) => boolean) =>
    pieces.map((piece, x) => (wanted(turns[x]?.loss ?? 0) ? `M${piece[from]}L${piece[from + 1]}` : "")).join("");
  const jumps = turns.map(({ win_chance, loss, luck, corrected }, x) =>
    corrected ? `M${pieces[x]?.[2]}L${point(x + 1, win_chance - loss + luck + corrected)}` : "",
  );
  const isVisible = (loss: number) => loss >= 0.005;
  return (
    <div class="graph">
      <svg viewBox={`0 0 ${turns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path class="even" d={`M0 .5H${turns.length}`} />
        <path class="under" d={`M0 1L${pieces.flat().join("L")}V1z`} />
        <path class="by-luck" d={lines(1, () => true) + lines(0, (loss) => !isVisible(loss))} />
        <path class="even" d={jumps.join("")} />
        <path class="by-play" d={lines(0, isVisible)} />
      </svg>
      {turns.map((each) => (
        <button
          key={each.turn}
          type="button"
          data-turn={each.turn}
          aria-label={`${say.turn(each.turn)}: ${percent(each.win_chance)}. ${say.review.split(each.loss, each.luck)}`}
          aria-pressed={each === reviewer.chosen.value}
          style={{ "--chance": each.win_chance }}
          onClick={() => reviewer.choose(each)}
        >
          {each.mistake && <b class={moments.includes(each.turn) ? "" : "lesser"}>?</b>}
        </button>
      ))}
    </div>
  );
}
