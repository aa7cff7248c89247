/** A game that is over: the end screen, and the replay. */

import { useSignal } from "@preact/signals";
import {
  ChartLine,
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Download,
  History,
  RotateCcw,
  Share2,
} from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { download, openTable, request } from "../api/client";
import { termsOf } from "../api/setups";
import type { Facts } from "../api/types";
import { DailyOutcome } from "../features/daily/DailyOutcome";
import { toWatch } from "../features/daily/opening";
import { ShareDialog } from "../features/daily/ShareDialog";
import { PlayAgain } from "../features/online/NextGame";
import { gameUi } from "../games/registry";
import type { AnySession } from "../session/session";
import { Emblem } from "../ui/art";
import { Dialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { say, sentence } from "../words";

const LAST_WORDS = 5;

function ReplayControls({ session, stop, stops }: { session: AnySession; stop: number; stops: number }) {
  const steps = [
    [ChevronFirst, say.replayFirst, 0],
    [ChevronLeft, say.replayBack, Math.max(stop - 1, 0)],
    [ChevronRight, say.replayOn, Math.min(stop + 1, stops - 1)],
    [ChevronLast, say.replayLast, stops - 1],
  ] as const;
  return (
    <div class="replay" data-repeats>
      {steps.map(([Icon, label, to]) => (
        <button
          key={label}
          type="button"
          class="button"
          aria-label={label}
          aria-disabled={to === stop}
          onClick={() => to === stop || session.replayAt(to)}
        >
          <Icon />
        </button>
      ))}
      <input
        type="range"
        aria-label={say.replayPlace}
        max={stops - 1}
        value={stop}
        onChange={(event) => session.replayAt(event.currentTarget.valueAsNumber)}
      />
      <span>{say.moveOf(stop, stops - 1)}</span>
      <button type="button" class="button" onClick={() => session.leaveReplay()}>
        {say.leaveReplay}
      </button>
    </div>
  );
}

export function GameOver({ session, facts }: { session: AnySession; facts: Facts }) {
  const { id, outcome, summary, seed, replay, lesson } = session.scene.value;
  const open = useSignal(!session.reviewer.seen && toWatch.id !== id);
  const sharing = useSignal(false);
  useLayoutEffect(() => {
    if (toWatch.id === id) session.replayAt(0);
    toWatch.id = "";
  }, []);
  const share = (shown: boolean) => () => {
    sharing.value = shown;
  };
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  if (replay) return <ReplayControls session={session} {...replay} />;

  const beginReplay = () => {
    open.value = false;
    session.replayAt(0);
  };
  const again = session.connection && <PlayAgain connection={session.connection} />;
  const review = gameUi(summary.game).BetterMoves && (
    <button type="button" class={`button ${again ? "" : "primary"}`} onClick={() => session.reviewer.begin()}>
      <ChartLine /> {say.review.open}
    </button>
  );
  const saveRecord = () =>
    request<Blob>(`${session.path}/record`).then((record) => download(`${summary.game}.txt`, record), notify);
  const choices = (
    <>
      <button type="button" class="button" onClick={beginReplay}>
        <History /> {say.replay}
      </button>
      {!session.connection && !summary.companion && (
        <button type="button" class="button" onClick={() => openTable(`tables/${id}/again`, {}).catch(notify)}>
          <RotateCcw /> {say.sameDeal}
        </button>
      )}
      <button type="button" class="button" onClick={saveRecord}>
        <Download /> {say.saveRecord}
      </button>
    </>
  );
  const title = outcome ? (outcome.won ? say.victory : say.defeat) : say.abandoned;
  const details = [
    ...termsOf(facts, summary),
    say.endedOn(summary.turn),
    summary.taken_back && say.takenBack,
    seed && `${say.seed} ${seed}`,
  ];
  const emblem = <Emblem of={outcome?.won ? "laurel" : gameUi(summary.game).defeatEmblem} />;
  return (
    <div class="choices">
      {again}
      {review}
      <button type="button" class="button" onClick={show(true)}>
        {say.result}
      </button>
      {choices}
      {sharing.value && <ShareDialog path={session.path} onClose={share(false)} />}
      {open.value && !sharing.value && (
        <Dialog title={title} kind={`ending ${outcome?.won ? "won" : "lost"}`} banner={emblem} onClose={show(false)}>
          <p class="reason">{outcome ? sentence(facts.words.reason[outcome.reason] ?? "") : say.abandonedText}</p>
          {lesson && <p>{lesson.idea}</p>}
          {summary.daily && <DailyOutcome game={summary.game} day={summary.daily} />}
          {outcome && !lesson && !summary.daily && (
            <ol class="last-words">
              {session.log.value.slice(-LAST_WORDS - 1, -1).map((news, index) => (
                <li key={index}>{news.text}</li>
              ))}
            </ol>
          )}
          <p class="quiet">{details.filter(Boolean).join(" · ")}</p>
          <div class="buttons">
            {choices}
            <button type="button" class="button" onClick={share(true)}>
              <Share2 /> {say.sharing.share}
            </button>
          </div>
          <div class="buttons">
            <button type="button" class="button" onClick={show(false)}>
              {say.lookAtBoard}
            </button>
            <a class="button" href="#/">
              {say.home}
            </a>
            {review}
            {again}
          </div>
        </Dialog>
      )}
    </div>
  );
}
