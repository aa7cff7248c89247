import type { CardFacts } from "../../api/types";
import { say } from "../../words";

export class Names {
  constructor(
    private readonly facts: CardFacts,
    /** Asked each time, as a seat that goes by its role may change it. */
    private readonly seats: () => Record<string, string>,
  ) {}

  of = (id: string): string => this.facts.words.name[id] ?? this.seats()[id] ?? id;

  /** The city and colour of a City card; nothing for an Event. */
  suit(card: string): { city: string; colour: string } | null {
    const [city = "", colour] = card.split("/");
    const colours = this.facts.cities[city]?.colours;
    return colours ? { city, colour: colour ?? colours[0] ?? "" } : null;
  }

  card = (card: string): string => {
    const suit = this.suit(card);
    return suit ? say.cardName(this.of(suit.city), suit.colour) : this.of(card);
  };

  colour = (colour: string): string => this.facts.words.tribe[colour] ?? say.colour[colour] ?? colour;

  /** The text of a role or an Event. */
  about(id: string): string[] {
    const { about, corrupt } = this.facts.words;
    return [about[id] ?? "", corrupt[id] ? say.corruptText(corrupt[id]) : ""];
  }

  /** Colour by colour, and then the Events. */
  sorted(cards: string[]): string[] {
    const place = (card: string) => (this.facts.colours.indexOf(this.suit(card)?.colour ?? "") + 9) % 9;
    return cards.toSorted((a, b) => place(a) - place(b) || a.localeCompare(b));
  }
}
