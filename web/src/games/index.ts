/** Registers every game, in the order of the home page. */
import { fallOfRome } from "./fall-of-rome";
import { pandemic } from "./pandemic";
import { registerGame } from "./registry";
import { romeMustFall } from "./rome-must-fall";

registerGame(fallOfRome);
registerGame(pandemic);
registerGame(romeMustFall);
