/** A daily deal that is over: the player's result, the bot's, and the two as a text to copy. */
import { useEffect, useRef } from "preact/hooks";
import { browserStore } from "../../api/browserStore";
import { wordsFor } from "../../api/client";
import type { DailyBot, DailyDeal, DailyResult, GameName } from "../../api/types";
import { CopyButton } from "../../ui/CopyButton";
import { say, sentence } from "../../words";
import { pageAddress, whoCanOpen } from "./addresses";
import { followerOf } from "./follower";
import { useOpening } from "./opening";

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

export function DailyOutcome({ game, day }: { game: GameName; day: string }) {
  const [path, open] = [`daily/${day}/${game}`, useOpening()];
  const follower = followerOf(path);
  useEffect(() => void follower.follow(), [path]);
  const [deal, problem] = [follower.deal.value, follower.problem.value];
  const field = useRef<HTMLTextAreaElement>(null);
  const failure = problem !== null && (
    <p class="daily-warning" role="alert">
      <span>{sentence(wordsFor(problem))}</span>
      <button type="button" class="button" onClick={() => follower.follow()}>
        {say.daily.tryAgain}
      </button>
    </p>
  );
  if (!deal?.result || deal.result.state === "playing") return failure || null;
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
      {bot && bot.level !== "master" && (
        <small>{browserStore.isUsed ? say.daily.cannotSolve : say.daily.notSolved}</small>
      )}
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
