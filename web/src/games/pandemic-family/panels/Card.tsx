import { Emblem, Shape } from "../../../ui/art";
import { Vignette } from "../../../ui/map/Terrain";
import { say } from "../../../words";
import { labelWidth } from "../board/geography";
import { useDisplay } from "../display";

/** Lets a long word break before a syllable of its second half. */
export const breakable = (title: string) =>
  title.replace(/[a-z]{11,}/gi, (word) => {
    const half = Math.floor(word.length / 2) - 1;
    return word.slice(0, half) + word.slice(half).replace(/(?<=.)(?=[^aeiou][aeiou])/, "\u00ad");
  });

/** Japanese may break anywhere, so a long name is reckoned as two even lines. */
function widestLine(title: string): number {
  if (/[a-z]/i.test(title)) return Math.max(...title.split(/[ \u00ad]/).map(labelWidth));
  return labelWidth(title.length > 5 ? title.slice(0, Math.ceil(title.length / 2)) : title);
}

/** A card's face, or its back for `null`. A threat card is the Infection or Barbarian card of that name. */
export function Card({ card, threat = false }: { card: string | null; threat?: boolean }) {
  const { spec, names, facts, geography } = useDisplay();
  if (card === null) return <span class="card back" />;
  const suit = names.suit(card);
  const city = suit && facts.cities[suit.city];
  const title = names.of(suit?.city ?? card);
  const parts = breakable(title);
  const name = (
    <span class="card-name" style={{ "--width": widestLine(parts) + 3 }}>
      {parts}
    </span>
  );
  if (!suit || !city) {
    const crisis = !facts.events.includes(card);
    return (
      <span class={`card ${crisis ? "crisis" : "event"} ${spec.colourOfCard?.(card) ?? ""}`}>
        <span class="card-head">{crisis ? "!" : say.event}</span>
        <span class="card-art">
          <Emblem of={card} />
        </span>
        {name}
      </span>
    );
  }
  const [x, y] = geography.project(city.lat, city.lon);
  return (
    <span class={`card city-card ${suit.colour} ${threat ? "threat" : ""}`}>
      <span class="card-head">
        <Shape colour={suit.colour} />
      </span>
      <span class="card-art">
        <Vignette region={geography.region} box={`${x - 90} ${y - 70} 180 140`} kind="card-map" />
        <i class="spot" />
      </span>
      {name}
      <span class="unseen">{say.colourWord(suit.colour)}</span>
    </span>
  );
}

/** The top edge of a card, as it shows in a stack. */
export function Chip({ card }: { card: string }) {
  const { spec, names } = useDisplay();
  const suit = names.suit(card);
  return (
    <span class={`chip ${suit?.colour ?? spec.colourOfCard?.(card) ?? "event"}`}>
      {suit ? <Shape colour={suit.colour} /> : <Emblem of={card} />}
      <span>{names.of(suit?.city ?? card)}</span>
      {suit && <span class="unseen">{say.colourWord(suit.colour)}</span>}
    </span>
  );
}
