/** A city in words: what stands in it, and what threatens it. */
import { percent, say } from "../../../words";
import { type CardGame, seatId } from "../context";
import { contentsOf } from "./CityArt";

export function describeCity({ session, facts, names, words, odds }: CardGame, id: string) {
  const { cubes, legions, base, pawns } = contentsOf(session.board.value, id);
  const [chance, dangers] = [odds.value?.cities[id], odds.value?.dangers[id]];
  const contents = [
    ...Object.entries(cubes).flatMap(([colour, count]) => (count ? [say.cubes(count, colour)] : [])),
    legions && say.legionCount(legions),
    base && words.base,
    facts.cities[id]?.port && say.port,
    ...pawns.map((seat) => names.of(seatId(seat))),
  ]
    .filter(Boolean)
    .join(say.comma);
  const warnings = [
    chance ? say.cardChance(chance) : "",
    dangers
      ? say.danger(
          dangers[0]?.decline ? words.damage : words.overflow,
          dangers.map((each) => `${names.card(each.card)} ${percent(each.chance)}`).join(say.comma),
        )
      : "",
  ];
  return { contents, warnings };
}
