import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CardFacts } from "../../api/types";
import { Geography } from "./board/geography";
import { Names } from "./names";

/** All that it takes to draw a game's cards and its empty map. */
export interface Display {
  facts: CardFacts;
  names: Names;
  geography: Geography;
}

export const displayOf = (facts: CardFacts, seats: Record<string, string> = {}): Display => ({
  facts,
  names: new Names(facts, seats),
  geography: new Geography(facts),
});

export const DisplayContext = createContext<Display | null>(null);

export function useDisplay(): Display {
  const display = useContext(DisplayContext);
  if (!display) throw new Error("this belongs inside an AtlasContext");
  return display;
}

export const cityCards = ({ cities, paths }: CardFacts): string[] =>
  Object.entries(cities).flatMap(([city, { colours }]) =>
    colours.map((colour) => (paths ? `${city}/${colour}` : city)),
  );
