/** Whatever waits for this player. Anything that covers the dock shows this bar, so that it is never out of view. */
import { signal } from "@preact/signals";
import { BellRing } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { say } from "../words";

export interface PendingRequest {
  /** The same for as long as it is the same thing that waits. */
  id: string;
  text: string;
  /** A question is always shown. A player knows of a turn during which they opened something. */
  kind: "question" | "pause" | "turn";
  /** Buttons that answer it on the spot. */
  answers?: ComponentChildren;
  /** Clears whatever the table has put in the dock's place. */
  show: () => void;
}

export const awaited = signal<PendingRequest | null>(null);

interface Props {
  /** Closes the thing that this bar is in. */
  onShow?: () => void;
  /** The kinds that are left out if they were already waiting when it opened. */
  known?: PendingRequest["kind"][];
}

export function Awaited({ onShow, known = ["turn"] }: Props) {
  const call = awaited.value;
  const atFirst = useRef(call?.id);
  if (!call || (call.id === atFirst.current && known.includes(call.kind))) return null;
  const show = () => {
    onShow?.();
    call.show();
  };
  return (
    <div class="awaited" data-keeps-pace>
      <p role="alert">
        <BellRing /> {call.text}
      </p>
      {call.answers || (
        <button type="button" class="button primary" onClick={show}>
          {say.online.show}
        </button>
      )}
    </div>
  );
}
