/** The position editor. It begins from nothing, from a link or from a game, and this tab keeps its draft. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { Download, Link } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { download, openTable, type Refusal, request } from "../../api/client";
import { asDraft, type Draft, type Edit, fromLink, type Position, readDraft, toLink } from "../../api/position";
import { serverInfo } from "../../api/serverInfo";
import type { Facts, GameName, Scene, SheetFiles } from "../../api/types";
import { keep as keepInBrowser, recall } from "../../browser/storage";
import { gameUi, themeOf, variantOf } from "../../games/registry";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { LinkBox } from "../../ui/LinkBox";
import { Missing } from "../../ui/Missing";
import { Coastlines } from "../../ui/map/Terrain";
import { notify } from "../../ui/notices";
import { TopBar } from "../../ui/TopBar";
import { say, sentence } from "../../words";

interface Props {
  /** A game's name, a table's id, or a link's contents. */
  from: "editor" | "correct" | "position";
  source: string;
  /** Those of a new position, as a link has them. */
  options?: string;
  facts: Record<GameName, Facts>;
}

type AnyScene = Scene<unknown, unknown>;

const KEPT = "position-draft";

function editorOf(game: string) {
  const { editor } = gameUi(game);
  if (!editor) throw new Error(say.noEditor);
  return editor;
}

function editable(draft: Draft): Draft {
  editorOf(variantOf(draft.position));
  return draft;
}

async function firstDraft(props: Props, sheets: SheetFiles, revision?: number): Promise<Draft> {
  const { from, source, options, facts } = props;
  if (from === "correct")
    return editable({ ...asDraft(await request<Position>(`tables/${source}/position`)), revision });
  if (from === "position") return editable(await readDraft(fromLink(source)));
  const own = options ? JSON.parse(await fromLink(options).text()) : {};
  return editorOf(source).blank(facts[gameUi(source).name], sheets, own);
}

/** It lasts through a reload, but not once the editor has been left. */
function keptDraft(): Draft | null {
  try {
    const { hash, draft } = JSON.parse(recall(KEPT, "sessionStorage") ?? "{}");
    return hash === location.hash ? draft : null;
  } catch {
    return null;
  }
}

function keep(draft: Draft | null) {
  keepInBrowser(KEPT, draft && JSON.stringify({ hash: location.hash, draft }), "sessionStorage");
}

/** The board shows where the fault is, but "7 are on the board" needs its field. */
const briefly = ({ message, withoutPlace }: Refusal) =>
  withoutPlace && !/^\d/.test(withoutPlace) ? withoutPlace : message;

export function PositionPage(props: Props) {
  const { from, source, facts } = props;
  const [draft, sheets] = [useSignal<Draft | null>(null), useSignal<SheetFiles | null>(null)];
  /** In the middle of a turn a correction is possible, but gives no position from which a game could start. */
  const verdict = useSignal<{ of?: Draft; position?: Position | null; problem?: string }>({});
  const [corrected, sending] = [useSignal<AnyScene | null>(null), useSignal(false)];
  const [failure, sharing] = [useSignal<Error | null>(null), useSignal(false)];

  useEffect(() => {
    document.title = `${say.position.title} · Vallum`;
    request<SheetFiles>("sheet")
      .then(async (found) => {
        sheets.value = found;
        const scene = from === "correct" ? await request<AnyScene>(`tables/${source}`) : null;
        corrected.value = scene?.status === "playing" ? scene : null;
        if (!corrected.value && !serverInfo.value.host) throw new Error(say.kept.hostOnly);
        const [kept, revision] = [keptDraft(), corrected.value?.revision];
        draft.value = kept && kept.revision === revision ? kept : await firstDraft(props, found, revision);
      })
      .catch((problem) => {
        failure.value =
          problem instanceof DOMException || problem instanceof SyntaxError ? new Error(say.position.badLink) : problem;
      });
    return () => (from === "editor" ? undefined : keep(null));
  }, []);
  useSignalEffect(() => {
    const of = draft.value;
    if (!of) return;
    keep(of);
    const note = (found: object) => {
      if (draft.peek() === of) verdict.value = { of, ...found };
    };
    const checked = of.revision
      ? request<object>(`tables/${source}/correction/check`, of)
      : request<Position>("positions/check", of).then((position) => ({ position }));
    checked.then(note, (refusal) => note({ problem: briefly(refusal) }));
  });

  if (failure.value) return <Missing problem={failure.value} />;
  if (!draft.value || !sheets.value) return null;
  const game = variantOf(draft.value.position);
  const { Form, tidy } = editorOf(game);
  const edit: Edit = (change) => {
    const changed = structuredClone(draft.value as Draft);
    change(changed.position, changed);
    tidy?.(changed.position);
    draft.value = changed;
  };
  async function load(file: File) {
    draft.value = await readDraft(file);
  }
  const share = (shown: boolean) => () => {
    sharing.value = shown;
  };
  const { problem } = verdict.value;
  const position = verdict.value.of === draft.value ? verdict.value.position : undefined;
  const start = (purpose: string, label: string) => (
    <button
      type="button"
      class={`button ${purpose === "play" ? "primary" : ""}`}
      aria-disabled={!position}
      onClick={() => position && openTable("positions", { position, purpose }).catch(notify)}
    >
      {label}
    </button>
  );
  async function correct() {
    if (sending.value || (problem && verdict.value.of === draft.value)) return;
    sending.value = true;
    try {
      await request(`tables/${source}/correction`, draft.value as Draft);
      location.replace(`#/table/${source}`); // Back must not return to a draft that has been used
    } catch (refusal) {
      notify(refusal as Error);
      sending.value = false;
    }
  }
  const scene = corrected.value;
  const canStart = serverInfo.value.host && (!scene || Boolean(verdict.value.position));
  const marksPractice = scene && !scene.settings.companion && !scene.summary.practice;
  const allIsWell = scene
    ? [say.position.goesOn(scene.prompt), marksPractice && say.position.becomesPractice].filter(Boolean).join(" ")
    : verdict.value.of && say.position.possible;
  const save = () => position && download(`${game}.json`, new Blob([JSON.stringify(position, null, 1)]));
  return (
    <div class={`table position-page ${themeOf(game)}`}>
      <Coastlines />
      <TopBar title={say.position.title}>
        <div class="tools">
          {!scene && <FileButton label={say.editor.load} kind="tool" onFile={load} />}
          {canStart && (
            <>
              <button type="button" class="tool" aria-disabled={!position} onClick={save}>
                <Download /> <span>{say.editor.download}</span>
              </button>
              <button type="button" class="tool" aria-disabled={!position} onClick={share(Boolean(position))}>
                <Link /> <span>{say.position.share}</span>
              </button>
            </>
          )}
        </div>
      </TopBar>
      <main key={game}>
        <Form facts={facts[game]} sheets={sheets.value} draft={draft.value} edit={edit} />
        <footer>
          <p role="status" class={problem ? "problem" : "quiet"}>
            {problem ? sentence(problem) : allIsWell}
          </p>
          {scene ? (
            <a class="button" href={`#/table/${source}`}>
              {say.cancel}
            </a>
          ) : (
            start("companion", say.companion.follow)
          )}
          {canStart && start("analyse", say.position.analyse)}
          {scene ? (
            <button type="button" class="button primary" aria-disabled={Boolean(problem)} onClick={correct}>
              {say.position.goOn}
            </button>
          ) : (
            start("play", say.play)
          )}
        </footer>
      </main>
      {sharing.value && position && (
        <Dialog title={say.position.share} onClose={share(false)}>
          <p>{say.position.shareAbout}</p>
          <LinkBox url={new URL(`#/position/${toLink(position)}`, location.href).href} label={say.position.share} />
        </Dialog>
      )}
    </div>
  );
}
