/** The team's chance of winning, at the edge of the map, for those who ask for it. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Refusal, request } from "../../../api/client";
import type { TeamChance } from "../../../api/types";
import { showChance } from "../../../browser/preferences";
import { notify, tip } from "../../../ui/notices";
import { percent, say } from "../../../words";
import { useGame } from "../context";

const REFUSED = 400;

type Chance = TeamChance & { looking?: string | null };

export function ChanceBar() {
  const { session } = useGame();
  const isWanted = () => showChance.value || session.scene.value.summary.practice === "analyse";
  const known = useSignal<Chance | null>(null);
  const asked = useSignal({ moment: "", answered: true });
  const failure = useSignal<Refusal | null>(null);
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);
  useSignalEffect(() => {
    const { revision, status, looking } = session.scene.value;
    if (session.connection?.ownSeats.length === 0) return;
    const moment = `${revision} ${looking}`;
    const waits = !asked.value.answered || asked.value.moment === moment || session.blocked.value;
    if (!isWanted() || status !== "playing" || waits) return;
    asked.value = { moment, answered: false };
    request<Chance>(`${session.path}/chance?${looking ? `look=${looking}` : ""}`, undefined, leaving.signal)
      .then((answer) => {
        failure.value = null;
        known.value = { ...answer, looking };
      })
      .catch((problem) => {
        // If the server is away, the banner already says so. If it is busy, the last figure stays.
        if (!(problem instanceof Refusal && problem.status === REFUSED)) return;
        if (!failure.value) notify(problem);
        failure.value = problem;
      })
      .finally(() => {
        asked.value = { moment, answered: true };
      });
  });
  if (!isWanted() || session.scene.value.status !== "playing") return null;
  if (failure.value) {
    const again = () => {
      failure.value = null;
      if (asked.value.answered) asked.value = { moment: "", answered: true };
    };
    return (
      <button
        type="button"
        class="chance-bar"
        style={{ "--chance": 0 }}
        aria-label={`${say.chanceBar}: ${failure.value.message}`}
        title={failure.value.message}
        onClick={again}
      >
        <b>?</b>
      </button>
    );
  }
  if (!known.value) return null;
  if (known.value.looking !== session.scene.value.looking) return null; // it was worked out from another hand
  const { chance, shallow, untrained } = known.value;
  const figure = `${shallow || untrained ? "~" : ""}${percent(chance)}`;
  return (
    <button
      type="button"
      class="chance-bar"
      style={{ "--chance": chance }}
      aria-label={`${say.chanceBar}: ${figure}`}
      {...tip(`${say.chanceBar}. ${shallow ? say.shallow : ""} ${untrained ? say.untrained : ""}`)}
    >
      <b>{figure}</b>
    </button>
  );
}
