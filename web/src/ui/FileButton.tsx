import { useSignal } from "@preact/signals";
import { FolderOpen } from "lucide-preact";
import { checkSize, wordsFor } from "../api/client";
import { say } from "../words";
import { notify } from "./notices";

interface Props {
  label: string;
  kind?: string;
  mostMebibytes?: number;
  onFile: (file: File) => Promise<void>;
}

/** The browser's own button and tooltip are in its language, not the page's, so both are covered. */
export function FileButton({ label, kind = "button", mostMebibytes, onFile }: Props) {
  async function load(input: HTMLInputElement) {
    const file = input.files?.[0];
    try {
      if (file) await onFile(checkSize(file, mostMebibytes));
    } catch (problem) {
      notify(`${file?.name}${say.browser.colon}${wordsFor(problem)}`);
    }
    input.value = "";
  }
  return (
    <label class={`${kind} file-button`}>
      <FolderOpen /> <span>{label}</span>
      <input type="file" title={label} onChange={(event) => load(event.currentTarget)} />
    </label>
  );
}

/** The same in a form, which reads the file when it is sent. */
export function FileField({ name, label }: { name: string; label: string }) {
  const chosen = useSignal("");
  return (
    <label>
      {label}
      <span class="button file-button">
        <FolderOpen /> <span>{chosen.value || say.browser.chooseFile}</span>
        <input
          type="file"
          name={name}
          title={label}
          onChange={(event) => {
            chosen.value = event.currentTarget.files?.[0]?.name ?? "";
          }}
        />
      </span>
    </label>
  );
}
