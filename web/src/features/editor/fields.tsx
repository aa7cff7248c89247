/** Fields that every game's editor has. */

import type { Edit, Position } from "../../api/position";
import { Stepper } from "../../ui/Stepper";

export function Tick({ label, on, onToggle }: { label: string; on: boolean; onToggle: () => void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={onToggle} /> {label}
    </label>
  );
}

interface CountProps {
  position: Position;
  edit: Edit;
  field: string;
  label: string;
  least?: number;
  most: number;
}

export function Count({ position, edit, field, ...range }: CountProps) {
  const set = (value: number) => edit((edited) => Object.assign(edited, { [field]: value }));
  return <Stepper {...range} value={position[field]} onChange={set} />;
}
