import { readDraft } from "../../api/position";
import type { DiceFacts, Option } from "../../api/types";
import type { GameUi } from "../registry";
import { PlanSteps } from "./Advice";
import { DiceEditor } from "./DiceEditor";
import { SheetTable } from "./SheetTable";
import { SheetChoice } from "./sheets/SheetChoice";
import { SheetEditor } from "./sheets/SheetEditor";

const name = "rome-must-fall";

function tutorialTargets({ verb, colour = "", number, tracker }: Option): string[] {
  const control = tracker ? `[data-tracker="${tracker}"] .slot` : `:is([data-action="${verb}"], [data-move="${verb}"])`;
  if (!number) return [control];
  const die = `[data-die$="${colour} ${number}"]`;
  const inHand = `:has(${die}[aria-pressed="true"])`;
  return [`.table:not(${inHand}) ${die}`, `.table${inHand} ${control}`];
}

export const romeMustFall: GameUi<DiceFacts> = {
  name,
  cover: { region: "mediterranean", viewBox: "330 250 380 230" },
  defeatEmblem: "ruin",
  hasRulesPage: true,
  Table: SheetTable,
  tutorialTargets,
  BetterMoves: ({ turn, facts }) => (turn.plan ? <PlanSteps plan={turn.plan} facts={facts} /> : null),
  editor: {
    Form: DiceEditor,
    blank: (_, sheets) => readDraft(new Blob([JSON.stringify({ game: name, sheet: sheets.own })])),
  },
  NewGameFields: SheetChoice,
  hostPages: { "#/sheet": SheetEditor },
};
