import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../words";
import { Awaited } from "./Awaited";
import { Loading } from "./SiteStatus";

interface Props {
  title: string;
  kind?: string;
  banner?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, kind = "", banner, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const beganOutside = useRef(false);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which hands the focus back
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too
    <dialog
      ref={dialog}
      class={`dialog ${kind}`}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => {
        beganOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => beganOutside.current && event.target === dialog.current && onClose()}
    >
      <Awaited onShow={onClose} />
      <div class="dialog-body">
        {banner}
        <h2 id={heading}>{title}</h2>
        {children}
        <button type="button" class="icon-button dialog-close" aria-label={say.close} onClick={onClose}>
          <X />
        </button>
      </div>
      <Loading />
    </dialog>
  );
}

export interface Question {
  title: string;
  text: string;
  yes: string;
  no?: string;
  act: () => void;
}

export function Confirm({ question, onClose }: { question: Question; onClose: () => void }) {
  const agree = () => {
    onClose();
    question.act();
  };
  return (
    <Dialog title={question.title} onClose={onClose}>
      <p>{question.text}</p>
      <div class="buttons">
        <button type="button" class="button" onClick={onClose}>
          {question.no ?? say.cancel}
        </button>
        <button type="button" class="button primary" onClick={agree}>
          {question.yes}
        </button>
      </div>
    </Dialog>
  );
}
