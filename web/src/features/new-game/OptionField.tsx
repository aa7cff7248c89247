/** The control for one of a game's own options. */
import { toggled } from "../../api/position";
import type { OptionValue } from "../../api/setups";
import type { OptionFacts, Setup } from "../../api/types";
import { FileField } from "../../ui/FileButton";
import { say } from "../../words";
import { Check } from "./Check";

interface Props {
  option: OptionFacts;
  setup: Setup;
  /** None leaves the option to its default. */
  value?: OptionValue;
  onChange: (value?: OptionValue) => void;
}

function SomeNames({ option: { label, about, choices }, setup, value, onChange }: Props) {
  return (
    <div>
      <Check label={label} hint={about} on={value !== undefined} onChange={(on) => onChange(on ? [] : undefined)} />
      {Array.isArray(value) && (
        <fieldset class="some-names" aria-label={label}>
          {choices.map((name) => (
            <Check
              key={name}
              label={setup.name[name] ?? name}
              on={value.includes(name)}
              onChange={() => onChange(toggled(value, name))}
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}

function OneValue({ option: { kind, label, about, numbers, choices }, setup, value, onChange }: Props) {
  const offered = [...numbers, ...choices];
  function read({ currentTarget }: Event) {
    const text = (currentTarget as HTMLInputElement).value.trim();
    if (!text) onChange(undefined);
    else onChange(kind === "number" ? Number(text) : kind === "names" ? text.split(/\s*,\s*/) : text);
  }
  return (
    <div class="field-row">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: either branch is one */}
      <label>
        {label}
        {offered.length ? (
          <select value={`${value ?? ""}`} onChange={read}>
            <option value="">{say.asUsual}</option>
            {offered.map((each) => (
              <option key={each} value={each}>
                {setup.name[each] ?? each}
              </option>
            ))}
          </select>
        ) : kind === "number" ? (
          <input type="number" defaultValue={`${value ?? ""}`} placeholder={say.asUsual} onInput={read} />
        ) : (
          <input defaultValue={`${value ?? ""}`} placeholder={say.asUsual} onInput={read} />
        )}
      </label>
      {about && <small>{about}</small>}
    </div>
  );
}

export function OptionField(props: Props) {
  const { option, setup, value, onChange } = props;
  const { name, kind, label, about, folded, choices } = option;
  if (kind === "file") return <FileField name={name} label={label} />;
  if (kind !== "switch") return kind === "names" && choices.length ? <SomeNames {...props} /> : <OneValue {...props} />;
  const on = value === true;
  // The form that a newcomer first sees names its switches, and explains none.
  const isExplained = on || folded || setup.switches.length > 0;
  return <Check label={label} hint={isExplained ? about : ""} on={on} onChange={(on) => onChange(on || undefined)} />;
}
