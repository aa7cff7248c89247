/** The editor of Rome Must Fall. A change begins the turn again, before its roll, unless it corrects a game. */

import { type Draft, type Edit, toggled } from "../../api/position";
import type { DiceFacts, SheetFiles } from "../../api/types";
import { Count, Tick } from "../../features/editor/fields";
import { Emblem } from "../../ui/art";
import { Stepper } from "../../ui/Stepper";
import { say } from "../../words";

const WITHIN_A_TURN = ["step", "dice", "used", "rerolling", "sixes_spent", "assigned", "resolved", "black"];

export function DiceEditor({
  facts,
  sheets,
  draft,
  edit,
}: {
  facts: DiceFacts;
  sheets: SheetFiles;
  draft: Draft;
  edit: Edit;
}) {
  const { position } = draft;
  const sheet = position.sheet ?? sheets.built_in;
  const afresh: Edit = (change) =>
    edit((edited, changed) => {
      for (const field of WITHIN_A_TURN) delete edited[field];
      change(edited, changed);
    });
  const counting = { position, edit: afresh };
  return (
    <section class="forms alone">
      <small>{draft.revision ? say.position.diceStay : say.position.beforeRoll}</small>
      <Count
        {...counting}
        field="turn"
        label={say.position.turn}
        least={1}
        most={sheet.trackers[0]?.timeline.length ?? 1}
      />
      <Count {...counting} field="fires" label={say.sheet.fires} most={facts.fatal_fires - 1} />
      <Count {...counting} field="cubes" label={say.sheet.reserves} most={facts.most_cubes} />
      <Count {...counting} field="red_dice" label={say.sheet.redDice} most={3} />
      <h2>{say.position.marks}</h2>
      {sheet.trackers.map(({ id, path, raids }) => (
        <Stepper
          key={id}
          label={facts.words.name[id] ?? id}
          picture={<Emblem of={id} />}
          value={position.lost[id] ?? 0}
          most={(path ?? raids ?? []).length}
          onChange={(marks) => afresh((edited) => Object.assign(edited.lost, { [id]: marks }))}
        />
      ))}
      <h2>{say.sheet.abilities}</h2>
      {facts.abilities.map((ability) => (
        <Tick
          key={ability}
          label={facts.words.name[ability] ?? ability}
          on={position.abilities.includes(ability)}
          onToggle={() => afresh((edited) => Object.assign(edited, { abilities: toggled(edited.abilities, ability) }))}
        />
      ))}
    </section>
  );
}
