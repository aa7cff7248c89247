/** All the games as one file: saving it, and opening one. */
import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import { browserStore } from "../../api/browserStore";
import { download, request } from "../../api/client";
import type { OpenedBackup } from "../../api/types";
import { FileButton } from "../../ui/FileButton";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { dateNow } from "../daily/dates";

const MOST_MEBIBYTES = 64;

export function SaveAll({ kind = "" }: { kind?: string }) {
  const isSaving = useSignal(false);
  async function save() {
    if (isSaving.value) return;
    isSaving.value = true;
    await request<Blob>("backup").then((file) => download(`vallum-${dateNow()}.json`, file), notify);
    isSaving.value = false;
  }
  return (
    <button type="button" class={`button ${kind}`} aria-busy={isSaving.value} onClick={save}>
      <Download /> {say.storage.saveAll}
    </button>
  );
}

function inWords(opened: OpenedBackup): string {
  const words = say.storage;
  const counts = ["added", "continued", "present", "results"] as const;
  const lines = counts.filter((name) => opened[name]).map((name) => words[name](opened[name]));
  if (opened.damaged.length) lines.push(words.damaged(opened.damaged.length, opened.damaged.slice(0, 3)));
  if (opened.file) lines.push(opened.file === "added" ? words.sheetAdded : words.sheetKept);
  return lines.join(" ") || words.nothingNew;
}

function whereKept(): string {
  const { isUsed, isOff, isPersistent, trouble } = browserStore;
  if (!isUsed) return say.storage.onServer;
  if (isOff.value) return say.storage.isOff;
  if (trouble.value) return say.storage.trouble[trouble.value];
  return isPersistent.value ? say.storage.inBrowser : `${say.storage.inBrowser} ${say.storage.mayBeErased}`;
}

export function Backups() {
  const outcome = useSignal<OpenedBackup | "opening" | null>(null);
  async function open(file: File) {
    outcome.value = "opening";
    try {
      outcome.value = await request<OpenedBackup>("backup", file);
    } catch (problem) {
      outcome.value = null;
      throw problem;
    }
    browserStore.changesElsewhere.value++;
  }
  return (
    <section class="game-list backups">
      <h2>{say.storage.heading}</h2>
      <p class="quiet">{whereKept()}</p>
      <div class="buttons">
        <SaveAll />
        <FileButton label={say.storage.open} mostMebibytes={MOST_MEBIBYTES} onFile={open} />
      </div>
      <p role="status">{outcome.value === "opening" ? say.storage.opening : outcome.value && inWords(outcome.value)}</p>
    </section>
  );
}
