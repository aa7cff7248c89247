/** Over the map: the cards and dice that have just come up, and the odds of a crisis. */
import type { News } from "../../../api/types";
import { BattleDie, Emblem } from "../../../ui/art";
import { tip } from "../../../ui/notices";
import { say } from "../../../words";
import { useGame } from "../context";
import { Card } from "../panels/Card";

const MOST_ON_STAGE = 8;
const BANNERS = ["crisis-began", "intensified", "settled", "eradicated", "step-shortened"];

function Turned({ news }: { news: News }) {
  const { facts, spec } = useGame();
  if (news.face) return <BattleDie face={news.face} />;
  if (news.kind === "crisis-drawn") return <Card card={facts.crisis} />;
  return <Card card={spec.ownNews?.cardOf(news) ?? news.card} threat={news.kind !== "drew"} />;
}

export function Stage() {
  const { session, spec, facts, words, names, odds } = useGame();
  const now = session.now.value;
  // In the middle of a move, what was chosen in its earlier steps stays in view.
  const log = session.log.value;
  const begun = log.findLastIndex((news) => /event-played|battle-began/.test(news.kind));
  const choosing = ["order", "choose", "hits", "regina-hit"].includes(session.board.value.step);
  const lately = choosing ? log.slice(begun) : session.recent.value;
  const turned = lately.filter(
    (news) => /^(drew|crisis-drawn|.*-turned|die-.*|put-back)$/.test(news.kind) || spec.ownNews?.cardOf(news),
  );
  const shown = turned.slice(-MOST_ON_STAGE);
  const explained = now && spec.ownNews?.explains(now);
  return (
    <>
      <div
        class={`stage ${session.blocked.value ? "live" : ""} ${choosing ? "choosing" : ""} ${session.controls?.window ? "paused" : ""}`}
        aria-hidden="true"
      >
        {shown.map((news) => (
          <span key={`${news.step} ${news.card}`} class="turned">
            <Turned news={news} />
            {news.kind === "put-back" && <b class="place">{news.place}</b>}
          </span>
        ))}
      </div>
      {now && [...BANNERS, ...(spec.ownNews?.banners ?? [])].includes(now.kind) && (
        <p key={now.text} class={`banner ${now.kind}`} aria-hidden="true">
          {now.text}
          {explained && <small>{names.about(explained)[0]}</small>}
        </p>
      )}
      {odds.value && (
        <button type="button" class="odds-key" {...tip(say.oddsKey(words.overflow))}>
          <Emblem of={facts.crisis} /> {say.crisisChance(words.crisis, odds.value.crisis)}
        </button>
      )}
      {!!odds.value?.mutation_event && (
        <p class="odds-key second">
          <Emblem of="mutation-spreads" /> {say.mutationChance(odds.value.mutation_event)}
        </p>
      )}
    </>
  );
}
