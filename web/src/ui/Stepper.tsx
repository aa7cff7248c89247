import { Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { say } from "../words";

interface Props {
  label: string;
  picture?: ComponentChildren;
  value: number;
  least?: number;
  most: number;
  onChange: (value: number) => void;
}

export function Stepper({ label, picture, value, least = 0, most, onChange }: Props) {
  const step = (by: number, name: string, Icon: typeof Plus) => (
    <button
      type="button"
      class="icon-button"
      aria-label={name}
      disabled={by < 0 ? value <= least : value >= most}
      onClick={() => onChange(value + by)}
    >
      <Icon />
    </button>
  );
  return (
    <div class="stepper" data-repeats>
      <span>
        {picture} {label}
      </span>
      {step(-1, say.position.fewer(label), Minus)}
      <output aria-label={label}>{value}</output>
      {step(1, say.position.more(label), Plus)}
    </div>
  );
}
