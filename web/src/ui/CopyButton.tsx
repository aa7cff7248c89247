import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { say } from "../words";

interface Props {
  /** It shows the text, which stays selected so that it can be copied by hand. */
  field: RefObject<HTMLInputElement | HTMLTextAreaElement>;
  text: string;
  label: string;
}

async function copied(text: string): Promise<boolean> {
  try {
    // The clipboard's newer interface needs HTTPS, so it comes second.
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ field, text, label }: Props) {
  const tried = useSignal<boolean | null>(null);
  useEffect(() => {
    tried.value = null;
  }, [text]);
  async function copy() {
    field.current?.focus();
    field.current?.select();
    tried.value = await copied(text);
  }
  return (
    <>
      <button type="button" class="button" data-copied={tried.value} onClick={copy}>
        {tried.value ? <Check /> : <Copy />} {label}
      </button>
      {tried.value === false && (
        <small class="not-copied" role="alert">
          {say.sharing.notCopied}
        </small>
      )}
    </>
  );
}
