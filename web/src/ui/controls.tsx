import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { sentence } from "../words";
import { Emblem } from "./art";
import { Explanation, notify, tip } from "./notices";

interface SegmentsProps<Value> {
  label: string;
  values: readonly Value[];
  chosen: Value;
  onChoose: (value: Value) => void;
  show: (value: Value) => ComponentChildren;
  kind?: string;
}

/** Radio buttons, drawn as one bar. */
export function Segments<Value>({ label, values, chosen, onChoose, show, kind = "" }: SegmentsProps<Value>) {
  const name = useId();
  return (
    <fieldset class={`segments ${kind}`}>
      <legend>{label}</legend>
      <div>
        {values.map((value) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              value={String(value)}
              checked={value === chosen}
              onChange={() => onChoose(value)}
            />
            <span>{show(value)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ActionProps {
  id: string;
  label: string;
  emblem: string;
  about: (string | undefined | false)[];
  /** Why it is not available, if it is not. */
  why: string | null;
  /** Whether it is often used twice running, and then does the same again. */
  repeats?: boolean;
  onUse: () => void;
  children?: ComponentChildren;
}

/** An unavailable action stays in reach of the pointer and the keyboard, so that it can say why. */
export function Action({ id, label, emblem, about, why, repeats, onUse, children }: ActionProps) {
  return (
    <button
      type="button"
      class="action"
      data-action={id}
      data-repeats={repeats ? "slowly" : undefined}
      aria-disabled={why !== null}
      aria-description={why ?? about.filter(Boolean).join(" ")}
      {...tip(<Explanation title={label} lines={[...about, why && `✕ ${sentence(why)}`]} />, false)}
      onClick={() => (why === null ? onUse() : notify(why))}
    >
      <Emblem of={emblem} />
      <span>{label}</span>
      {children}
    </button>
  );
}

export function Pips({ filled, total, kind = "" }: { filled: number; total: number; kind?: string }) {
  return (
    <span class={`pips ${kind}`} aria-hidden="true">
      {Array.from({ length: total }, (_, pip) => (
        <i key={pip} class={pip < filled ? "on" : ""} />
      ))}
    </span>
  );
}
