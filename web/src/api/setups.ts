/** A game's own options, as the server describes them. The page knows none by name. */
import { say, titled } from "../words";
import type { Facts, OptionFacts, Setup, Summary, TeamFacts } from "./types";

export type OwnOptions = NonNullable<Summary["options"]>;
export type OptionValue = OwnOptions[string];

/** The largest one whose switches are all on. The first has none, so there is always one. */
export const setupOf = ({ setups }: Facts, options: OwnOptions = {}) =>
  setups.findLast(({ switches }) => switches.every((name) => options[name])) as Setup;

/** For the nearest number of players that it allows. */
export const teamOf = ({ teams }: Setup, players: number) =>
  (teams.find((team) => team.players >= players) ?? teams.at(-1)) as TeamFacts;

export const levelName = (names: Setup["name"], level: string) => say.level[level] ?? titled(names[level] ?? level);

/** A switch brings those that it implies. Whatever is no longer on offer goes. */
export function withOption(facts: Facts, options: OwnOptions, name: string, value?: OptionValue): OwnOptions {
  const { [name]: _, ...others } = options;
  const wanted = value === undefined ? others : { ...others, [name]: value };
  const needed = [...setupOf(facts, options).switches, name];
  const larger = value === true && facts.setups.find(({ switches }) => needed.every((on) => switches.includes(on)));
  const setup = larger || setupOf(facts, wanted);
  return Object.fromEntries(
    setup.options.flatMap((option) => {
      const given = option.folded ? wanted[option.name] : setup.switches.includes(option.name) || undefined;
      const kept = given === undefined ? undefined : allowed(option, given);
      return kept === undefined ? [] : [[option.name, kept]];
    }),
  );
}

function allowed({ numbers, choices }: OptionFacts, value: OptionValue): OptionValue | undefined {
  const offered: OptionValue[] = [...numbers, ...choices];
  if (!offered.length) return value;
  return Array.isArray(value) ? value.filter((each) => offered.includes(each)) : offered.find((each) => each === value);
}

/** Those of the `offered` options that are set, in a few words each. */
export function termsIn(setup: Setup, options: OwnOptions, offered: OptionFacts[]): string[] {
  return offered.flatMap(({ name, label }) => {
    const value = options[name];
    if (value === undefined) return [];
    if (value === true) return [label];
    return [say.optionIs(label, Array.isArray(value) ? `${value.length}` : (setup.name[`${value}`] ?? `${value}`))];
  });
}

/** The options that a game was given, but for the switch of a variant, which its title tells. House rules come last. */
export const optionsOf = (facts: Facts, { game, options = {} }: Summary) =>
  setupOf(facts, options)
    .options.filter(({ name }) => name in options && name.replaceAll("_", "-") !== game)
    .toSorted((a, b) => Number(a.folded) - Number(b.folded));

/** The difficulty and the options of a game, in a few words each. */
export function termsOf(facts: Facts, summary: Summary): string[] {
  const { difficulty, options = {} } = summary;
  const setup = setupOf(facts, options);
  const own = termsIn(setup, options, optionsOf(facts, summary));
  return difficulty ? [levelName(setup.name, difficulty), ...own] : own;
}
