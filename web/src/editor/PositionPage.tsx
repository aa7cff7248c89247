/** The position editor. It begins from nothing, from a link or from a game, and this tab keeps its draft. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { Download, FolderOpen, Link } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { checkSize, download, openTable, request } from "../api";
import { Coastlines } from "../map/Terrain";
import { keep as keepInBrowser, recall } from "../storage";
import { Missing } from "../table/TablePage";
import type { CardFacts, DiceFacts, Facts, GameName, Sheets } from "../types";
import { Dialog } from "../ui/Dialog";
import { LinkBox } from "../ui/LinkBox";
import { notify } from "../ui/notices";
import { TopBar } from "../ui/TopBar";
import { say, sentence } from "../words";
import { BoardEditor } from "./BoardEditor";
import { DiceEditor } from "./DiceEditor";
import { blank, type Draft, type Edit, fromLink, type Position, tidy, toLink } from "./position";

interface Props {
  /** A game's name, a table's id, or a link's contents. */
  from: "editor" | "correct" | "position";
  source: string;
  facts: Record<GameName, Facts>;
}

const asDraft = (position: Position): Draft => ({ position, crises_left: null });
const read = async (file: Blob) => asDraft(await request<Position>("positions/read", file));
const KEPT = "position-draft";

async function firstDraft({ from, source, facts }: Props, sheets: Sheets): Promise<Draft> {
  if (from === "correct") return asDraft(await request<Position>(`tables/${source}/position`));
  if (from === "position") return read(fromLink(source));
  if (source === "pandemic" || source === "fall-of-rome") return blank(source, facts[source] as CardFacts);
  return read(new Blob([JSON.stringify({ game: source, sheet: sheets.own })]));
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

export function PositionPage(props: Props) {
  const { from, source, facts } = props;
  const [draft, sheets] = [useSignal<Draft | null>(null), useSignal<Sheets | null>(null)];
  const verdict = useSignal<{ of?: Draft; position?: Position; problem?: string }>({});
  const [failure, sharing] = [useSignal<Error | null>(null), useSignal(false)];

  useEffect(() => {
    document.title = `${say.position.title} · Vallum`;
    request<Sheets>("sheet")
      .then(async (found) => {
        sheets.value = found;
        draft.value = keptDraft() ?? (await firstDraft(props, found));
      })
      .catch((problem) => {
        failure.value = problem instanceof DOMException ? new Error(say.position.badLink) : problem;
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
    request<Position>("positions/check", of).then(
      (position) => note({ position }),
      (problem) => note({ problem: problem.message }),
    );
  });

  if (failure.value) return <Missing problem={failure.value} />;
  if (!draft.value || !sheets.value) return null;
  const { game, sheet } = draft.value.position;
  const edit: Edit = (change) => {
    const changed = structuredClone(draft.value as Draft);
    change(changed.position, changed);
    tidy(changed.position);
    draft.value = changed;
  };
  async function load(input: HTMLInputElement) {
    const file = input.files?.[0];
    try {
      if (file) draft.value = await read(checkSize(file));
    } catch (problem) {
      notify(`${file?.name}: ${(problem as Error).message}`);
    }
    input.value = "";
  }
  const share = (shown: boolean) => () => {
    sharing.value = shown;
  };
  const { problem } = verdict.value;
  const position = verdict.value.of === draft.value ? verdict.value.position : undefined;
  const start = (purpose: string, label: string, corrects?: string) => (
    <button
      type="button"
      class={`button ${purpose === "play" ? "primary" : ""}`}
      aria-disabled={!position}
      onClick={() => position && openTable("positions", { position, purpose, corrects }).catch(notify)}
    >
      {label}
    </button>
  );
  const save = () => position && download(`${game}.json`, new Blob([JSON.stringify(position, null, 1)]));
  return (
    <div class={`table position-page ${game}`}>
      <Coastlines />
      <TopBar title={say.position.title}>
        <div class="tools">
          <label class="tool file-button">
            <FolderOpen /> <span>{say.editor.load}</span>
            <input type="file" onChange={(event) => load(event.currentTarget)} />
          </label>
          <button type="button" class="tool" aria-disabled={!position} onClick={save}>
            <Download /> <span>{say.editor.download}</span>
          </button>
          <button type="button" class="tool" aria-disabled={!position} onClick={share(Boolean(position))}>
            <Link /> <span>{say.position.share}</span>
          </button>
        </div>
      </TopBar>
      <main key={game}>
        {game === "rome-must-fall" ? (
          <DiceEditor
            facts={facts[game] as DiceFacts}
            sheet={sheet ?? sheets.value.built_in}
            draft={draft.value}
            edit={edit}
          />
        ) : (
          <BoardEditor facts={facts[game] as CardFacts} draft={draft.value} edit={edit} />
        )}
        <footer>
          <p role="status" class={problem ? "problem" : "quiet"}>
            {problem ? sentence(problem.replace(/^[\w.]+: (?=\D)/, "")) : say.position.possible}
          </p>
          {from !== "correct" && start("companion", say.companion.follow)}
          {start("analyse", say.position.analyse)}
          {from === "correct" ? start("play", say.position.goOn, source) : start("play", say.play)}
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
