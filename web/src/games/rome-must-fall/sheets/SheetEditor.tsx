/** The page on which the owner of a printed sheet enters it. */
import { useSignal } from "@preact/signals";
import { Download, RotateCcw } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { download, request } from "../../../api/client";
import type { DiceFacts, Sheet, SheetFiles } from "../../../api/types";
import { NewGame } from "../../../features/new-game/NewGame";
import { Confirm, type Question } from "../../../ui/Dialog";
import { FileButton } from "../../../ui/FileButton";
import { notify } from "../../../ui/notices";
import { TopBar } from "../../../ui/TopBar";
import { say, sentence } from "../../../words";
import { doubtsAbout, gapIn, keepDraft, keptDraft } from "./draft";
import { SolveControl } from "./SolveControl";
import { Solver } from "./solver";
import { TrackerFields } from "./TrackerFields";

const TYPING_MS = 250;

function Form({ sheets, facts }: { sheets: SheetFiles; facts: DiceFacts }) {
  const blank = { ...sheets.built_in, name: say.editor.usualName };
  const saved = useSignal<Sheet | null>(sheets.own);
  const draft = useSignal(keptDraft() ?? sheets.own ?? blank);
  const question = useSignal<Question | null>(null);
  const playing = useSignal(false);
  const solver = useMemo(() => new Solver(), []);
  const sheet = draft.value;
  const gap = gapIn(sheet, facts);
  const problem = gap ?? solver.problem.value;

  useEffect(() => {
    solver.watch(gap ? null : sheet, TYPING_MS);
    return () => solver.watch(null);
  }, [sheet]);

  function change(changed: Sheet) {
    draft.value = changed;
    keepDraft(changed);
  }

  function replace(other: Sheet) {
    const act = () => change(other);
    if (!keptDraft()) act();
    else question.value = { title: say.editor.replace, text: say.editor.replaceQuestion, yes: say.editor.replace, act };
  }

  async function load(file: File) {
    replace((await request<{ sheet: Sheet }>("sheet/check", file)).sheet);
  }

  async function save(then?: () => void) {
    if (gap) return notify(gap);
    try {
      await request("sheet", sheet);
    } catch (refusal) {
      return notify(refusal);
    }
    saved.value = sheet;
    if (draft.value === sheet) keepDraft(null);
    then?.();
  }

  const swap = (one: number, other: number) => () =>
    change({
      ...sheet,
      trackers: sheet.trackers.flatMap((_, at) => sheet.trackers[at === one ? other : at === other ? one : at] ?? []),
    });
  const setPlaying = (open: boolean) => () => {
    playing.value = open;
  };
  const dropQuestion = () => {
    question.value = null;
  };

  return (
    <main>
      <p>{say.editor.about}</p>
      {sheets.problem && !saved.value && <p class="problem">{sentence(sheets.problem)}</p>}
      <div class="editor-head">
        <label>
          <small>{say.editor.name}</small>
          <input
            maxLength={80}
            autocomplete="off"
            value={sheet.name}
            onInput={(event) => change({ ...sheet, name: event.currentTarget.value })}
          />
        </label>
        <FileButton label={say.editor.load} onFile={load} />
        <button
          type="button"
          class="button"
          onClick={() =>
            problem ? notify(problem) : download("sheet.json", new Blob([JSON.stringify(sheet, null, 1)]))
          }
        >
          <Download /> {say.editor.download}
        </button>
        <button type="button" class="button" onClick={() => replace(blank)}>
          <RotateCcw /> {say.editor.reset}
        </button>
      </div>
      <ol class="editor-trackers" aria-label={say.editor.order}>
        {sheet.trackers.map((tracker, place) => (
          <TrackerFields
            key={tracker.id}
            tracker={tracker}
            facts={facts}
            onChange={(changed) =>
              change({ ...sheet, trackers: sheet.trackers.map((old) => (old === tracker ? changed : old)) })
            }
            onEarlier={place > 0 ? swap(place, place - 1) : undefined}
            onLater={place < sheet.trackers.length - 1 ? swap(place, place + 1) : undefined}
          />
        ))}
      </ol>
      <section class="editor-solve">
        <h2>{say.editor.odds}</h2>
        {!problem && <SolveControl solver={solver} onStart={() => save()} />}
      </section>
      <div class="editor-foot">
        <p role="status" class={problem ? "problem" : ""}>
          {problem ? sentence(problem) : saved.value === sheet ? say.editor.saved : say.editor.valid}
          <small>{doubtsAbout(sheet, facts).join(" ")}</small>
        </p>
        <button type="button" class="button" onClick={() => save()}>
          {say.editor.save}
        </button>
        <button type="button" class="button primary" onClick={() => save(setPlaying(true))}>
          {say.editor.play}
        </button>
      </div>
      {playing.value && <NewGame game="rome-must-fall" facts={facts} onClose={setPlaying(false)} />}
      {question.value && <Confirm question={question.value} onClose={dropQuestion} />}
    </main>
  );
}

export function SheetEditor({ facts }: { facts: DiceFacts }) {
  const sheets = useSignal<SheetFiles | null>(null);
  useEffect(() => {
    document.title = `${say.editor.title} · Vallum`;
    request<SheetFiles>("sheet").then((answer) => {
      sheets.value = answer;
    }, notify);
  }, []);
  return (
    <div class="editor">
      <TopBar title={say.editor.title} />
      {sheets.value && <Form sheets={sheets.value} facts={facts} />}
    </div>
  );
}
