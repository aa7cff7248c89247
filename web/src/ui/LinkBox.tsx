import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { say } from "../words";

export function LinkBox({ url, label }: { url: string; label: string }) {
  const copied = useSignal(false);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    copied.value = false;
  }, [url]);
  function copy() {
    box.current?.select();
    copied.value = document.execCommand("copy"); // the clipboard's newer interface needs HTTPS
  }
  return (
    <div class="link">
      <input ref={box} readOnly value={url} aria-label={label} />
      <button type="button" class="button" onClick={copy}>
        {copied.value ? <Check /> : <Copy />} {say.online.copy}
      </button>
    </div>
  );
}
