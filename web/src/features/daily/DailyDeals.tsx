/** Today's deals on the home page. */
import { useSignal } from "@preact/signals";
import { Flame } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { browserStore } from "../../api/browserStore";
import { request } from "../../api/client";
import { levelName, setupOf } from "../../api/setups";
import type { DailyDeal, Facts, GameName } from "../../api/types";
import { emblemOf, titleOf } from "../../games/registry";
import { Emblem } from "../../ui/art";
import { Dialog } from "../../ui/Dialog";
import { deletions } from "../../ui/deleting";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { hidden } from "../online/attention";
import { ChanceWarning } from "./ChanceWarning";
import { DailyOutcome } from "./DailyOutcome";
import { dateInWords, today } from "./dates";
import { useOpening } from "./opening";

function DealDialog({ deal, facts, onClose }: { deal: DailyDeal; facts: Facts; onClose: () => void }) {
  const { game, day, roles, result } = deal;
  const [{ name }, open] = [setupOf(facts), useOpening()];
  const terms = [dateInWords(day), levelName(name, deal.difficulty), roles.map((role) => name[role]).join(say.comma)];
  return (
    <Dialog title={say.daily.of(say.shortTitle[game])} kind={`daily-dialog ${game}`} onClose={onClose}>
      <p class="daily-terms">{terms.filter(Boolean).join(" · ")}</p>
      {result && result.state !== "playing" ? (
        <>
          <DailyOutcome game={game} day={day} />
          <p class="quiet">
            {!result.table && say.daily.deleted} {say.daily.next}
          </p>
          {result.table && (
            <div class="buttons">
              <a class="button" href={`#/table/${result.table}`}>
                {say.daily.yourGame}
              </a>
            </div>
          )}
        </>
      ) : (
        <>
          <p>{roles.length ? say.daily.aboutCards : say.daily.aboutDice}</p>
          <p>{say.daily.oneGo}</p>
          {roles.length > 0 && <ChanceWarning />}
          <div class="buttons">
            <button type="button" class="button primary large" onClick={() => open(`daily/${day}/${game}`, {})}>
              {result ? say.daily.state.playing : say.daily.begin}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function Tile({ game, deal, onChoose }: { game: GameName; deal?: DailyDeal; onChoose: () => void }) {
  const { result, streak = 0 } = deal ?? {};
  const state = result?.state ?? "new";
  const choose = () => {
    if (result?.state === "playing" && result.table) location.hash = `#/table/${result.table}`;
    else onChoose();
  };
  return (
    <button
      type="button"
      class="daily-tile"
      data-daily={game}
      data-state={deal && state}
      title={titleOf(game)}
      onClick={choose}
    >
      <Emblem of={emblemOf(game)} />
      <strong>{say.shortTitle[game]}</strong>
      <span class="daily-state">
        {deal && say.daily.state[state]}
        {streak > 0 && (
          <span role="img" aria-label={say.daily.streak(streak)} title={say.daily.streak(streak)}>
            <Flame />
            {streak}
          </span>
        )}
      </span>
    </button>
  );
}

export function DailyDeals({ games, facts }: { games: GameName[]; facts: Record<GameName, Facts> }) {
  const [found, chosen] = [useSignal<DailyDeal[] | null>(null), useSignal<GameName | null>(null)];
  const day = today.value;
  useEffect(() => {
    let isLatest = true;
    request<DailyDeal[]>(`daily/${day}`).then((deals) => {
      if (isLatest) found.value = deals;
    }, notify);
    return () => {
      isLatest = false;
    };
  }, [day, deletions.value, hidden.value, browserStore.changesElsewhere.value]);
  const dealOf = (game: GameName | null) => found.value?.find((deal) => deal.game === game && deal.day === day);
  const choose = (game: GameName | null) => () => {
    chosen.value = game;
  };
  const shown = dealOf(chosen.value);
  return (
    <section class="daily" aria-label={say.daily.heading}>
      <h2>
        {say.daily.heading} <time dateTime={day}>{dateInWords(day)}</time>
      </h2>
      {games
        .filter((game) => found.value?.some((deal) => deal.game === game) ?? true)
        .map((game) => (
          <Tile key={game} game={game} deal={dealOf(game)} onChoose={choose(game)} />
        ))}
      {shown && <DealDialog key={day} deal={shown} facts={facts[shown.game]} onClose={choose(null)} />}
    </section>
  );
}
