/** What a game of the family says of itself. The family's code asks this, and never names a game. */
import type { ComponentType } from "preact";
import type { Draft, Edit, Position } from "../../api/position";
import type { OwnOptions } from "../../api/setups";
import type { CardBoard, CardFacts, Counts, News } from "../../api/types";
import type { say } from "../../words";
import { type GameUi, gameUi } from "../registry";
import type { MapSpec } from "./board/geography";

export interface SiteProps {
  colours: string[];
  port?: boolean;
  lit?: boolean;
  /** Whether pieces stand on it. */
  occupied: boolean;
}

/** How a game shows the happenings that only it has. */
export interface OwnNews {
  milliseconds: Counts;
  /** The kinds that are announced across the map. */
  banners: string[];
  apply(board: CardBoard, news: News): void;
  /** The card that it turns face up. */
  cardOf(news: News): string | undefined;
  /** The card whose effect its banner spells out. */
  explains(news: News): string | undefined;
}

/** What an expansion adds to the position editor. */
export interface OwnEditing {
  /** A page of the editor. */
  Form: ComponentType<{ draft: Draft; edit: Edit }>;
  mostActions: number;
  colours(position: Position, facts: CardFacts): string[];
  /** The threat cards that are no city's. */
  threatCards(position: Position): string[];
  /** The Events that lie on the table while they last. */
  inForce(position: Position): string[];
}

export interface CardGameSpec extends Pick<GameUi, "name" | "cover" | "defeatEmblem" | "looksLike"> {
  words: (typeof say.games)["pandemic"];
  map: MapSpec;
  /** The mark of a city on the map. */
  Site: ComponentType<SiteProps>;
  /** How far to the right of a city's middle its odds begin. */
  siteHalfWidth(colours: string[]): number;
  /** A research station or a fort. */
  Base: ComponentType;
  ownNews?: OwnNews;
  /** A row above the map, for what has to stay in view. */
  Status?: ComponentType;
  /** The colour of a card that is neither a city's nor an Event, if it has one. */
  colourOfCard?(card: string): string | undefined;
  /** The button that makes the moves of a verb, where their names differ. */
  buttonOfVerb: Record<string, string>;
  /** What this game's positions call the things that the family shares. */
  positionFields: Record<"bases" | "settled" | "damage" | "crises" | "threat", string>;
  /** A new position's first city, the threat cards that begin discarded, and its own fields. */
  opening(facts: CardFacts, cityCards: string[]): { city: string; discards: string[]; fields: object };
  /** Gives a new position the game's own switches that were on in the new-game form. */
  adoptSwitches?(draft: Draft, facts: CardFacts, options: OwnOptions): void;
  ownEditing?: OwnEditing;
  tidyPosition?(position: Position): void;
  /** How many crises each difficulty has, where a position's options change that. */
  crisesByLevel?(position: Position, facts: CardFacts): Counts | undefined;
  /** The editor's fields for the game's own options. */
  OptionFields?: ComponentType<{ draft: Draft; edit: Edit }>;
}

export interface CardGameUi extends GameUi<CardFacts> {
  spec: CardGameSpec;
}

export const specOf = (game: string) => (gameUi(game) as unknown as CardGameUi).spec;
