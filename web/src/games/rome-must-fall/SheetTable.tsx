/** The table of Rome Must Fall: one sheet. */
import { Lightbulb } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { DiceControls as Controls, DiceBoard, DiceFacts, Scene } from "../../api/types";
import { AnalyseTool } from "../../features/analysis/OwnLine";
import { Session } from "../../session/session";
import { Frame } from "../../table/Frame";
import { Log } from "../../table/Log";
import { Emblem } from "../../ui/art";
import { Explanation, tip } from "../../ui/notices";
import { say } from "../../words";
import { Advice } from "./Advice";
import { attacksIn, diceAnimator } from "./animator";
import { DiceControls } from "./DiceControls";
import { HintLoader } from "./hintLoader";
import { SheetMap } from "./SheetMap";
import { Tracker } from "./Tracker";
import { Tray } from "./tray";

const RED_DICE = 3;

function Boxes({ title, emblem, filled, total }: { title: string; emblem: string; filled: number; total: number }) {
  return (
    <div class={`gauge ${emblem}`} role="img" aria-label={`${title}: ${say.outOf(filled, total)}`}>
      <small>{title}</small>
      <span>
        {Array.from({ length: total }, (_, box) => (
          <i key={box} class={box < filled ? "on" : ""}>
            <Emblem of={emblem} />
          </i>
        ))}
      </span>
    </div>
  );
}

function Empire({ board, facts }: { board: DiceBoard; facts: DiceFacts }) {
  return (
    <div class="empire">
      <Boxes title={say.sheet.fires} emblem="fire" filled={board.fires} total={facts.fatal_fires} />
      <Boxes title={say.sheet.reserves} emblem="red-cube" filled={board.cubes} total={facts.most_cubes} />
      <Boxes title={say.sheet.redDice} emblem="red-die" filled={board.red_dice} total={RED_DICE} />
      <div class="gauge abilities">
        <small>{say.sheet.abilities}</small>
        <span>
          {facts.abilities.map((ability) => {
            const gone = !board.abilities.includes(ability);
            const state = gone ? say.sheet.abilityLost : board.used.includes(ability) && say.sheet.abilityUsed;
            const title = [facts.words.name[ability], state].filter(Boolean).join(": ");
            return (
              <button
                key={ability}
                type="button"
                class={gone ? "gone" : state ? "used" : "on"}
                aria-label={title}
                {...tip(<Explanation title={title} lines={[facts.words.about[ability]]} />)}
              >
                <Emblem of={ability} />
              </button>
            );
          })}
        </span>
      </div>
    </div>
  );
}

export function SheetTable({ first, facts }: { first: Scene<DiceBoard, Controls>; facts: DiceFacts }) {
  const session = useMemo(() => new Session(first, diceAnimator), []);
  const tray = useMemo(() => new Tray(session), []);
  const hints = useMemo(() => new HintLoader(session), []);
  useEffect(() => () => hints.solver.watch(null), []);
  const advised = session.scene.value.status === "playing" && !first.lesson;
  const board = session.board.value;
  const attacks = attacksIn(session.log.value, board.turn);
  const tracks = (
    <div class="track">
      <small>{say.sheet.year(board.turn)}</small>
      <b>{say.sheet.turn(board.turn, board.trackers[0]?.timeline.length ?? 0)}</b>
    </div>
  );
  const { analyser } = session;
  const toggleHints = () => {
    const isCovered = analyser.open.value && hints.open.value;
    analyser.close();
    if (advised && !isCovered) hints.toggle();
  };
  const toggleAnalysis = () => (analyser.open.value ? analyser.close() : analyser.begin());
  const showsHints = advised && hints.open.value && !analyser.open.value;
  const tools = advised && (
    <>
      <button type="button" class="tool" aria-pressed={showsHints} onClick={toggleHints}>
        <Lightbulb /> <span>{say.hint}</span>
      </button>
      {analyser.isOffered && <AnalyseTool session={session} onUse={toggleAnalysis} />}
    </>
  );
  const keys = { h: toggleHints, a: toggleAnalysis, escape: () => analyser.close() };
  return (
    <Frame session={session} facts={facts} tracks={tracks} tools={tools} keys={keys}>
      <main class="sheet-table">
        <DiceControls session={session} facts={facts} tray={tray} hints={hints} />
        {showsHints && <Advice session={session} facts={facts} hints={hints} />}
        <div class="sheet">
          <Empire board={board} facts={facts} />
          <ul class="trackers">
            {board.trackers.map((tracker) => (
              <Tracker
                key={tracker.id}
                session={session}
                facts={facts}
                tray={tray}
                hints={hints}
                tracker={tracker}
                attacks={attacks[tracker.id] ?? []}
              />
            ))}
          </ul>
          <div class="sheet-map">
            <SheetMap board={board} facts={facts} />
            <small>{board.own_sheet === null ? facts.words.about.sheet : say.sheet.ownSheet(board.own_sheet)}</small>
          </div>
          <Log session={session} options={session.controls?.options ?? []} />
        </div>
      </main>
    </Frame>
  );
}
