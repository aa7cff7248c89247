import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DAMAGED, Refusal, request, wordsFor } from "../api/client";
import type { CardFacts, DiceFacts, Facts, GameName, Scene } from "../api/types";
import { DeleteThis } from "../features/home/deleting";
import { CardTable } from "../games/pandemic-family/CardTable";
import { SheetTable } from "../games/rome-must-fall/SheetTable";
import { say, sentence } from "../words";

export function Missing({ problem }: { problem: Error }) {
  return (
    <main class="home missing">
      <h1>Vallum</h1>
      <p>{sentence(wordsFor(problem))}</p>
      {problem instanceof Refusal && problem.status === DAMAGED && <DeleteThis />}
      <a class="button primary" href="#/">
        {say.home}
      </a>
    </main>
  );
}

export function TablePage({ id, facts }: { id: string; facts: Record<GameName, Facts> }) {
  const first = useSignal<Scene<never, never> | Error | null>(null);
  useEffect(() => {
    const keep = (answer: typeof first.value) => {
      first.value = answer;
    };
    request<Scene<never, never>>(`tables/${id}`).then(keep, keep);
  }, []);
  const scene = first.value;
  if (scene === null) return null;
  if (scene instanceof Error) return <Missing problem={scene} />;
  return scene.game === "rome-must-fall" ? (
    <SheetTable first={scene} facts={facts[scene.game] as DiceFacts} />
  ) : (
    <CardTable first={scene} facts={facts[scene.game] as CardFacts} />
  );
}
