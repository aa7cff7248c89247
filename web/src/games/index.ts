/** Registers every game, in the order of the home page. */
import type { Facts, GameName } from "../api/types";
import { fallOfRome } from "./fall-of-rome";
import { pandemic } from "./pandemic";
import { plainGameUi } from "./plain";
import { allGames, registerGame } from "./registry";
import { romeMustFall } from "./rome-must-fall";

registerGame(fallOfRome);
registerGame(pandemic);
registerGame(romeMustFall);

/** Whatever else the server has is shown plainly. */
export function registerOtherGames(facts: Record<GameName, Facts>) {
  for (const [name, { title }] of Object.entries(facts))
    if (!allGames().some((game) => game.name === name)) registerGame(plainGameUi(name as GameName, title));
}
