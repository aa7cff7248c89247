/** What the server sends: the generated types, and the ways in which the page combines them. */
import type * as Sent from "./generated";

export type * from "./generated";

export type WordTable = keyof Sent.WordTables;
export type Counts = Record<string, number>;

/** The card games share their components, which therefore take what either game adds as optional. */
export type CardFacts = Sent.CardGameFacts & Partial<Sent.PandemicFacts & Sent.FallOfRomeFacts>;
export type CardBoard = Sent.CardGameBoard & Partial<Sent.FallOfRomeBoard & Sent.BrinkBoard>;

/** A happening has only the arguments of its kind, so check the kind before reading one. */
export type News = Sent.NewsItem &
  Required<Sent.CardArguments & Sent.BrinkArguments & Omit<Sent.DiceArguments, "place">>;

export interface Scene<Board, Controls> extends Omit<Sent.TableScene, "board" | "controls" | "news"> {
  board: Board;
  controls: Controls | null;
  news: News[];
  edition?: Sent.RoomPart["edition"];
}

/** In the lobby it has no board, news or controls. */
export type OnlineScene = Scene<CardBoard, Sent.CardControls> & Sent.RoomPart;

/** A sheet as the form holds it, which may have gaps in its timelines. */
export type SheetTracker = Omit<Sent.TrackerFile, "timeline"> & { timeline: (number | null)[] };
export type Sheet = Omit<Sent.SheetFile, "trackers"> & { trackers: SheetTracker[] };

/** What the page sends to make some moves. */
export interface Command {
  moves: string[];
  rewind?: number;
  passing?: boolean;
}
