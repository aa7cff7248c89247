/** Roma Caput Mundi in the position editor. */
import { type Draft, type Edit, type Position, toggled } from "../../api/position";
import type { CardFacts } from "../../api/types";
import { Tick } from "../../features/editor/fields";
import { useDisplay } from "../pandemic-family/display";
import { difficultyOf, setDifficulty } from "../pandemic-family/editor/position";

/** A position that names its `rules` is of Caput Mundi before it had difficulties of its own. */
export const crisesByLevel = (position: Position, facts: CardFacts) =>
  position.caput_mundi && !position.rules ? facts.caput_mundi_crises : undefined;

/** A board that is still being set up also takes the variant's Revolts and fort. Later, they are facts. */
export function toggleCaputMundi(draft: Draft, facts: CardFacts) {
  const [{ position }, level] = [draft, difficultyOf(draft, facts)];
  position.caput_mundi = !position.caput_mundi;
  delete position.rules;
  if (position.turn > 1) return;
  setDifficulty(draft, facts, level);
  if (position.forts.includes("roma") === position.caput_mundi) position.forts = toggled(position.forts, "roma");
}

export function CaputMundi({ draft, edit }: { draft: Draft; edit: Edit }) {
  const { facts, names } = useDisplay();
  return (
    <Tick
      label={names.of("caput-mundi")}
      on={Boolean(draft.position.caput_mundi)}
      onToggle={() => edit((_, changed) => toggleCaputMundi(changed, facts))}
    />
  );
}
