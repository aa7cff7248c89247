/** The difficulty, and the variant that changes which difficulties there are. */
import type { Facts } from "../../api/types";
import { Segments } from "../../ui/controls";
import { say } from "../../words";

export interface Level {
  difficulty: string;
  caputMundi: boolean;
}

export function DifficultyChoice({
  facts,
  level: { difficulty, caputMundi },
  onChoose,
}: {
  facts: Facts;
  level: Level;
  onChoose: (level: Level) => void;
}) {
  const levels = (variant: boolean) => (variant ? Object.keys(facts.caput_mundi_crises ?? {}) : facts.difficulties);
  function toggle() {
    const offered = levels(!caputMundi);
    onChoose({ caputMundi: !caputMundi, difficulty: offered.includes(difficulty) ? difficulty : `${offered.at(-1)}` });
  }
  return (
    <>
      <Segments
        label={say.difficulty}
        kind={caputMundi ? "wrapping" : ""}
        values={levels(caputMundi)}
        chosen={difficulty}
        onChoose={(chosen) => onChoose({ difficulty: chosen, caputMundi })}
        show={(level) => say.level[level]}
      />
      {facts.caput_mundi_crises && (
        <label class="check">
          <input type="checkbox" name="caput-mundi" checked={caputMundi} onChange={toggle} />
          <span>
            {say.caputMundi}
            {caputMundi && <small>{facts.words.about["caput-mundi"]}</small>}
          </span>
        </label>
      )}
    </>
  );
}
