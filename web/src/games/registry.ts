/** What a game gives the page. Generic code asks here, and never names a game. `index.ts` registers them. */
import type { ComponentType } from "preact";
import type { Draft, Edit, Position } from "../api/position";
import type { OwnOptions } from "../api/setups";
import type { Facts, GameName, Option, Outcome, ReviewedTurn, Scene, SheetFiles } from "../api/types";
import type { Connection } from "../session/connection";
import type { AnySession } from "../session/session";
import type { Region } from "../ui/map/Terrain";
import { say } from "../words";

export interface GameUi<OwnFacts extends Facts = Facts> {
  name: GameName;
  /** For a game that the page has no words or emblem for. */
  title?: string;
  emblem?: string;
  /** The game whose colours and lettering a variant has. */
  looksLike?: GameName;
  /** The part of a map that its box on the home page shows. */
  cover?: { region: Region; viewBox: string };
  defeatEmblem: string;
  Table: ComponentType<{ first: Scene<never, never>; facts: OwnFacts; connection?: Connection }>;
  /** The selectors of whatever is to be pressed for a tutorial's next move. */
  tutorialTargets?(move: Option, following?: Option): string[];
  /** What would have been better than a mistake in a review, or a line of an analysis. */
  BetterMoves?: ComponentType<{ turn: Pick<ReviewedTurn, "hint" | "plan">; facts: OwnFacts }>;
  /** Without one, a game has no companion either. */
  editor?: {
    Form: ComponentType<{ facts: OwnFacts; sheets: SheetFiles; draft: Draft; edit: Edit }>;
    blank(facts: OwnFacts, sheets: SheetFiles, options: OwnOptions): Draft | Promise<Draft>;
    /** After each edit, fills in what follows from the rest, and so is never asked. */
    tidy?(position: Position): void;
  };
  /** The companion's controls, for a game with cards. */
  companion?: {
    CardEntry: ComponentType<{ session: AnySession; entry: Outcome[] }>;
    Shortcuts: ComponentType<{ session: AnySession }>;
  };
  /** The name of the deck that the light companion can follow. */
  deckName?: string;
  /** Whether docs/rules/ has its rules. */
  hasRulesPage: boolean;
  /** Its own part of the new-game form. */
  NewGameFields?: ComponentType<{ facts: OwnFacts }>;
  /** Pages of its own for the server's host, by their address. */
  hostPages?: Record<string, ComponentType<{ facts: OwnFacts }>>;
}

const games = new Map<string, GameUi>();

/** A game is only ever given the facts that the server sends under its name. */
export function registerGame<OwnFacts extends Facts>(game: GameUi<OwnFacts>) {
  games.set(game.name, game as unknown as GameUi);
}

export const allGames = () => [...games.values()];

export const titleOf = (name: GameName): string => say.shortTitle[name] ?? gameUi(name).title;
/** The CSS classes of anything that is drawn in a game's style. */
export const themeOf = (name: string) => `${games.get(name)?.looksLike ?? ""} ${name}`.trim();
export const emblemOf = (name: GameName) => gameUi(name).emblem ?? name;

/** Of a position, or of a game with its options. A variant is selected by a switch of its own name. */
export const variantOf = (fields: { game: GameName } & Record<string, unknown>): GameName =>
  allGames().find(({ name }) => fields[name.replaceAll("-", "_")] === true)?.name ?? fields.game;

export function gameUi(name: string): GameUi {
  const game = games.get(name);
  if (!game) throw new Error(say.kept.unknownGame);
  return game;
}
