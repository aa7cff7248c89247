import type { Option } from "../../api/types";
import { say } from "../../words";
import type { CardGameSpec } from "./spec";

export function tutorialTargets(spec: CardGameSpec, option: Option, following?: Option): string[] {
  const { verb, moves, city, seat, card, colour, number } = option;
  const [onMap, event] = [`[data-city="${city}"] .target`, /^play (.*)/.exec(verb)?.[1]];
  const button = `:is([data-action="${spec.buttonOfVerb[verb] ?? verb}"], [data-move="${verb}"])`;
  const first = event ? `[data-event="${event}"]` : verb in say.travel ? onMap : button;
  const answers = [moves[0], "spend", "standard", seat, card, colour, number].filter((each) => each !== undefined);
  return [
    `.table:not(:has([data-asks])) ${first}`,
    // On a phone, the other hands are behind a button.
    ...(event ? [`.table:not(:has([data-asks], .side.open, :not(.side *)${first})) [data-opens="team"]`] : []),
    `.table:has([data-asks="city"]) ${onMap}`,
    `[data-choice^="${verb} ${following?.card ?? ""}"]:not([data-asks="way"] *)`,
    ...answers.map((answer) => `[data-choice="${answer}"]`),
  ];
}
