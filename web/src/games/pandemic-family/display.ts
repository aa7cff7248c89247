import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CardFacts } from "../../api/types";
import { Geography } from "./board/geography";
import { Names } from "./names";

/** All that it takes to draw a game's cards and its empty map. */
export interface Atlas {
  facts: CardFacts;
  names: Names;
  geography: Geography;
}

export const atlasOf = (facts: CardFacts, seats: Record<string, string> = {}): Atlas => ({
  facts,
  names: new Names(facts, seats),
  geography: new Geography(facts),
});

export const AtlasContext = createContext<Atlas | null>(null);

export function useAtlas(): Atlas {
  const atlas = useContext(AtlasContext);
  if (!atlas) throw new Error("this belongs inside an AtlasContext");
  return atlas;
}

export const cityCards = ({ cities, paths }: CardFacts): string[] =>
  Object.entries(cities).flatMap(([city, { colours }]) =>
    colours.map((colour) => (paths ? `${city}/${colour}` : city)),
  );
