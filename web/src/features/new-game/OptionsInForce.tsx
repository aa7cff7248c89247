/** A game's challenges and house rules in full, for those who did not fill in its form or have forgotten it. */
import { optionsOf, setupOf, termsIn } from "../../api/setups";
import type { Facts, Summary } from "../../api/types";
import { say } from "../../words";

export function OptionsInForce({ facts, summary }: { facts: Facts; summary: Summary }) {
  const { options = {} } = summary;
  const [setup, given] = [setupOf(facts, options), optionsOf(facts, summary)];
  if (!given.length) return null;
  return (
    <ul class="options-in-force">
      {given.map((option) => {
        const value = options[option.name];
        const names = Array.isArray(value) ? value.map((each) => setup.name[each] ?? each) : [];
        return (
          <li key={option.name}>
            <strong>{termsIn(setup, options, [option])}</strong>
            <small>{value === true ? option.about : names.join(say.comma)}</small>
          </li>
        );
      })}
    </ul>
  );
}
