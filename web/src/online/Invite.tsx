/** A link with its QR code: the table's, for friends, or one's own, for another device. */
import { useSignal } from "@preact/signals";
import { Check, Copy, Wifi } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { request } from "../api";
import { notify } from "../ui/notices";
import { say } from "../words";
import type { Line } from "./line";
import { reach, setDoor } from "./reach";

const MARGIN = 3;

export function Door() {
  const { host, shared, door } = reach.value;
  if (!host || !door) return null;
  return (
    <p class="door">
      <small>{shared ? say.online.doorOpen(shared) : say.online.doorShut}</small>
      <button type="button" class={`button ${shared ? "" : "primary"}`} onClick={() => setDoor(!shared)}>
        <Wifi /> {shared ? say.online.shutDoor : say.online.openDoor}
      </button>
    </p>
  );
}

export function Invite({ line, own = false }: { line: Line; own?: boolean }) {
  const link = useSignal<{ url: string; size: number; path: string } | null>(null);
  const copied = useSignal(false);
  const box = useRef<HTMLInputElement>(null);
  const { shared } = reach.value;
  useEffect(() => {
    request<typeof link.value>(`${line.path}/link?own=${own}`).then((answer) => {
      link.value = answer;
      copied.value = false;
    }, notify);
  }, [shared, own]);
  function copy() {
    box.current?.select();
    copied.value = document.execCommand("copy"); // the clipboard's newer interface needs HTTPS
  }
  const { url = "", size = 0, path } = link.value ?? {};
  const side = size + 2 * MARGIN;
  return (
    <div class="invite">
      {shared && (
        <svg class="qr" role="img" aria-label={say.online.qr} viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}>
          <path d={path} />
        </svg>
      )}
      <div>
        <p>{own ? say.online.ownLinkAbout : say.online.linkAbout}</p>
        <div class="link">
          <input ref={box} readOnly value={url} aria-label={own ? say.online.ownLink : say.online.link} />
          <button type="button" class="button" onClick={copy}>
            {copied.value ? <Check /> : <Copy />} {say.online.copy}
          </button>
        </div>
        <Door />
      </div>
    </div>
  );
}
