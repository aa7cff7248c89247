/** Registers every game, in the order of the home page. */
import type { Facts, GameName } from "../api/types";
import { fallOfRome } from "./fall-of-rome";
import { onTheBrink } from "./on-the-brink";
import { pandemic } from "./pandemic";
import { plainGameUi } from "./plain";
import { allGames, emblemOf, gameUi, registerGame } from "./registry";
import { romeMustFall } from "./rome-must-fall";

registerGame(fallOfRome);
registerGame(pandemic);
registerGame(onTheBrink);
registerGame(romeMustFall);

/** A variant without a folder here looks like its game. Whatever else the server has is shown plainly. */
export function registerOtherGames(facts: Record<GameName, Facts>) {
  for (const [name, { title, variant_of }] of Object.entries(facts) as [GameName, Facts][]) {
    if (allGames().some((game) => game.name === name)) continue;
    const base = variant_of as GameName | null;
    registerGame(
      base ? { ...gameUi(base), name, title, looksLike: base, emblem: emblemOf(base) } : plainGameUi(name, title),
    );
  }
}
