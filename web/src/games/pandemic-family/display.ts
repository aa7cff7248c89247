import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CardFacts } from "../../api/types";
import { Geography } from "./board/geography";
import { Names } from "./names";
import { type CardGameSpec, specOf } from "./spec";

/** All that it takes to draw a game's cards and its empty map. */
export interface Display {
  spec: CardGameSpec;
  words: CardGameSpec["words"];
  facts: CardFacts;
  names: Names;
  geography: Geography;
}

export function displayOf(game: string, facts: CardFacts, seats: () => Record<string, string> = () => ({})): Display {
  const spec = specOf(game);
  return { spec, words: spec.words, facts, names: new Names(facts, seats), geography: new Geography(facts, spec.map) };
}

export const DisplayContext = createContext<Display | null>(null);

export function useDisplay(): Display {
  const display = useContext(DisplayContext);
  if (!display) throw new Error("this belongs inside a DisplayContext");
  return display;
}

export const cityCards = ({ cities, paths }: CardFacts): string[] =>
  Object.entries(cities).flatMap(([city, { colours }]) =>
    colours.map((colour) => (paths ? `${city}/${colour}` : city)),
  );
