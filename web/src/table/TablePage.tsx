import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../api/client";
import type { Facts, GameName, Scene } from "../api/types";
import { gameUi } from "../games/registry";
import { Missing } from "../ui/Missing";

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
  const { Table } = gameUi(scene.game);
  return <Table first={scene} facts={facts[scene.game]} />;
}
