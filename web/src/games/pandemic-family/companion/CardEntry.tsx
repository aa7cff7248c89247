import type { Outcome } from "../../../api/types";
import type { AnySession } from "../../../session/session";
import { Shape } from "../../../ui/art";
import { cityCards, useDisplay } from "../display";
import { CardPicker } from "./CardPicker";

/** At a real table, naming the card that came up, or the colour that a tie went to. */
export function CardEntry({ session, entry }: { session: AnySession; entry: Outcome[] }) {
  const { facts, names } = useDisplay();
  const verb = entry[0]?.verb ?? "";
  const before = entry[0]?.moves.slice(0, -1) ?? [];
  if (!entry[0]?.card) {
    return (
      <div class="buttons">
        {entry.map(({ colour = "", moves }) => (
          <button key={colour} type="button" class="button" data-pick={colour} onClick={() => session.play({ moves })}>
            <Shape colour={colour} /> {names.colour(colour)}
          </button>
        ))}
      </div>
    );
  }
  const others = { deal: facts.events, draw: [facts.crisis, ...facts.events] }[verb] ?? [];
  const cities = verb === "virulent" ? [] : cityCards(facts);
  const possible = entry.map(({ card = "" }) => card);
  return (
    <CardPicker
      key={verb}
      possible={new Map(entry.map(({ card = "", chance }) => [card, chance]))}
      all={[...new Set([...others, ...cities, ...possible])]}
      onPick={(card) => session.play({ moves: [...before, `${verb} ${card}`] })}
    />
  );
}
