/** The one toast and the one tooltip. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { wordsFor } from "../api/client";
import { sentence } from "../words";
import { isTouch, spendGesture } from "./input";

const toast = signal("");
let toastTimer = 0;

export function notify(problem: unknown) {
  toast.value = sentence(wordsFor(problem));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 3000 + 50 * toast.value.length);
}

export function clearToast() {
  toast.value = "";
}

const tooltip = signal<{ anchor: Element; content: ComponentChildren } | null>(null);

export function hideTip() {
  tooltip.value = null;
}

/** A finger on a notice puts it away, and leaves alone what it covers. */
function dismiss({ x, y }: PointerEvent) {
  const isHit = (notice: Element) => {
    const { left, right, top, bottom } = notice.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  };
  if (isTouch() && [...document.querySelectorAll(".tooltip, .toast")].some(isHit)) {
    spendGesture();
    clearToast();
  }
  hideTip();
}

addEventListener("pointerdown", dismiss, true);
addEventListener("keydown", hideTip, true);

/** Handlers that show some content on hover and on keyboard focus. With `onTap`, a tap or click shows it too. */
export function tip(content: ComponentChildren, onTap = true) {
  const show = (event: Event) => {
    if (content) tooltip.value = { anchor: event.currentTarget as Element, content };
  };
  return {
    onPointerEnter: (event: PointerEvent) => event.pointerType === "mouse" && !event.buttons && show(event),
    onPointerLeave: (event: PointerEvent) => event.pointerType === "mouse" && hideTip(),
    onFocus: (event: Event) => (event.currentTarget as Element).matches(":focus-visible") && show(event),
    onBlur: hideTip,
    ...(onTap ? { onClick: show } : {}),
  };
}

export function Explanation({ title, lines }: { title?: string; lines: (string | false | null | undefined)[] }) {
  return (
    <>
      {title && <strong>{title}</strong>}
      {lines.map((line) => line && <p key={line}>{line}</p>)}
    </>
  );
}

function Tooltip() {
  const box = useRef<HTMLDivElement>(null);
  const shown = tooltip.value;
  useLayoutEffect(() => {
    if (!shown || !box.current) return;
    box.current.showPopover(); // the top layer, so that it shows over a dialog too
    const anchor = shown.anchor.getBoundingClientRect();
    const { width, height } = box.current.getBoundingClientRect();
    const left = Math.min(Math.max(anchor.left + (anchor.width - width) / 2, 6), innerWidth - width - 6);
    const top = anchor.top - height > 14 ? anchor.top - height - 8 : anchor.bottom + 8;
    box.current.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }, [shown]);
  return (
    shown && (
      <div ref={box} class="tooltip" role="tooltip" popover="manual">
        {shown.content}
      </div>
    )
  );
}

export function Notices() {
  return (
    <>
      <Tooltip />
      <div class="toasts" role="alert">
        {toast.value && <p class="toast">{toast.value}</p>}
      </div>
    </>
  );
}
