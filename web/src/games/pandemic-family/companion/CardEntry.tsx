import type { Outcome } from "../../../api/types";
import type { AnySession } from "../../../session/session";
import { cityCards, useDisplay } from "../display";
import { CardPicker } from "./CardPicker";

/** At a real table, naming the card that came up. */
export function CardEntry({ session, entry }: { session: AnySession; entry: Outcome[] }) {
  const { facts } = useDisplay();
  const verb = entry[0]?.verb ?? "";
  const before = entry[0]?.moves.slice(0, -1) ?? [];
  const others = { deal: facts.events, draw: [facts.crisis, ...facts.events] }[verb] ?? [];
  return (
    <CardPicker
      key={verb}
      possible={new Map(entry.map(({ card = "", chance }) => [card, chance]))}
      all={[...others, ...cityCards(facts)]}
      onPick={(card) => session.play({ moves: [...before, `${verb} ${card}`] })}
    />
  );
}
