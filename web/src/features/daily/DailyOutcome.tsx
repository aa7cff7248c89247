/** A daily deal that is over: the player's result, the bot's, and the two as a text to copy. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { request, wordsFor } from "../../api/client";
import type { DailyBot, DailyDeal, DailyResult, GameName } from "../../api/types";
import { CopyButton } from "../../ui/CopyButton";
import { say, sentence } from "../../words";
import { pageAddress, whoCanOpen } from "./addresses";
import { useOpening } from "./opening";

const WAIT_MS = 1000;

const botName = ({ level }: DailyBot) => say.botOf(say.botLevel[level] ?? level);
const botOutcome = ({ won, turn }: DailyBot) => say.daily.ended[won ? "won" : "lost"](turn);

/** It names no card, die, role or cause of the end. */
function resultText({ game, day, streak }: DailyDeal, { state, turn, hints, undos, seen, bot }: DailyResult): string {
  const help = [say.daily.hints(hints), say.daily.undos(undos), seen && say.daily.seen];
  const lines = [
    say.daily.title(say.shortTitle[game], day),
    state !== "playing" && say.daily.by(say.daily.me, say.daily.ended[state](turn)),
    help.filter(Boolean).join(" · "),
    bot && bot.won !== null && say.daily.by(botName(bot), botOutcome(bot)),
    (state === "won" || state === "lost") && say.daily.streak(streak),
    whoCanOpen() === "anybody" && pageAddress(),
  ];
  return lines.filter(Boolean).join("\n");
}

/** Each request has the bot play a turn, which is kept. So leaving stops the work, and coming back resumes it. */
function useDeal(path: string, attempt: number) {
  const [deal, problem] = [useSignal<DailyDeal | null>(null), useSignal<unknown>(null)];
  useEffect(() => {
    let isWanted = true;
    async function follow() {
      deal.value = await request<DailyDeal>(path);
      while (isWanted && deal.value.result && (deal.value.result.bot?.won ?? null) === null) {
        const before: number | undefined = deal.value.result.bot?.turn;
        deal.value = await request<DailyDeal>(`${path}/bot`, {});
        const bot = deal.value.result?.bot;
        if (bot?.turn === before && (bot?.won ?? null) === null) await new Promise((done) => setTimeout(done, WAIT_MS));
      }
    }
    problem.value = null;
    follow().catch((caught) => {
      problem.value = caught;
    });
    return () => {
      isWanted = false;
    };
  }, [path, attempt]);
  return { deal: deal.value, problem: problem.value };
}

export function DailyOutcome({ game, day }: { game: GameName; day: string }) {
  const [path, attempt, open] = [`daily/${day}/${game}`, useSignal(0), useOpening()];
  const { deal, problem } = useDeal(path, attempt.value);
  const field = useRef<HTMLTextAreaElement>(null);
  const failure = problem !== null && (
    <p class="daily-warning" role="alert">
      <span>{sentence(wordsFor(problem))}</span>
      <button type="button" class="button" onClick={() => attempt.value++}>
        {say.daily.tryAgain}
      </button>
    </p>
  );
  if (!deal?.result) return failure || null;
  const [{ bot }, text] = [deal.result, resultText(deal, deal.result)];
  const isDone = bot !== null && bot.won !== null;
  return (
    <section class="daily-outcome" aria-label={say.daily.heading} data-bot={isDone ? "done" : "playing"}>
      <textarea ref={field} readOnly rows={text.split("\n").length} value={text} aria-label={say.result} />
      {failure ||
        (!isDone && (
          <div class="daily-bot">
            <small>{bot ? say.daily.botPlaying(botName(bot)) : say.daily.botPreparing}</small>
            <progress key={!bot} value={bot?.progress} aria-label={say.daily.botProgress} />
          </div>
        ))}
      {bot && bot.level !== "master" && <small>{say.daily.notSolved}</small>}
      <div class="buttons">
        <CopyButton field={field} text={text} label={say.daily.copy} />
        {isDone && (
          <button type="button" class="button" onClick={() => open(`${path}/watch`, {}, { watch: true })}>
            {say.daily.watchBot}
          </button>
        )}
      </div>
    </section>
  );
}
