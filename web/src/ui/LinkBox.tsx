import { useRef } from "preact/hooks";
import { say } from "../words";
import { CopyButton } from "./CopyButton";

export function LinkBox({ url, label }: { url: string; label: string }) {
  const box = useRef<HTMLInputElement>(null);
  return (
    <div class="link">
      <input ref={box} readOnly value={url} aria-label={label} />
      <CopyButton field={box} text={url} label={say.online.copy} />
    </div>
  );
}
