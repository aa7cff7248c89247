/** The team's chance of winning, at the edge of the map, for those who ask for it. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { request } from "../api";
import { showChance } from "../preferences";
import type { Advice } from "../types";
import { tip } from "../ui/notices";
import { percent, say } from "../words";
import { useGame } from "./context";

type Chance = Advice & { chance: number };

export function ChanceBar() {
  const { session } = useGame();
  const isWanted = () => showChance.value || session.scene.value.summary.practice === "analyse";
  const known = useSignal<Chance | null>(null);
  const asked = useSignal({ revision: 0, answered: true });
  useSignalEffect(() => {
    const { revision, status, advice } = session.scene.value;
    if (advice?.needs_consent || session.line?.ownSeats.length === 0) {
      known.value = null;
      return;
    }
    const waits = !asked.value.answered || asked.value.revision === revision || session.blocked.value;
    if (!isWanted() || status !== "playing" || waits) return;
    asked.value = { revision, answered: false };
    request<Chance>(`${session.path}/chance`)
      .then((answer) => {
        known.value = answer;
      })
      .catch(() => {}) // if the server is away, the banner already says so
      .finally(() => {
        asked.value = { revision, answered: true };
      });
  });
  if (!isWanted() || !known.value || session.scene.value.status !== "playing") return null;
  const { chance, shallow } = known.value;
  const figure = `${shallow ? "~" : ""}${percent(chance)}`;
  return (
    <button
      type="button"
      class="chance-bar"
      style={{ "--chance": chance }}
      aria-label={`${say.chanceBar}: ${figure}`}
      {...tip(`${say.chanceBar}. ${shallow ? say.shallow : ""}`)}
    >
      <b>{figure}</b>
    </button>
  );
}
