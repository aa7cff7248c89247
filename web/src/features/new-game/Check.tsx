interface CheckProps {
  name?: string;
  label: string;
  hint?: string;
  on?: boolean;
  onChange?: (on: boolean) => void;
}

export function Check({ name, label, hint, on, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={on}
        onChange={({ currentTarget }) => onChange?.(currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
