/** What the server sends. `vallum/server/scene.py` and `vallum/server/games/` make all of it. */

export type GameName = "fall-of-rome" | "pandemic" | "rome-must-fall";
export type WordTable = "name" | "about" | "corrupt" | "tribe" | "face" | "reason" | "verb";
export type Counts = Record<string, number>;

export interface CityFacts {
  name: string;
  colours: string[];
  lat: number;
  lon: number;
  at: [number, number];
  neighbours: string[];
  port?: boolean;
  modern?: string;
}

export interface Facts {
  title: string;
  players: number[];
  difficulties: string[];
  usual_difficulty: string;
  roles: string[];
  solitaire_roles?: string[];
  /** Revolts by difficulty, under Roma Caput Mundi. */
  caput_mundi_crises?: Record<string, number>;
  words: Record<WordTable, Record<string, string>>;
}

export interface CardFacts extends Facts {
  colours: string[];
  events: string[];
  crisis: string;
  cities: Record<string, CityFacts>;
  /** By difficulty. */
  crises: Record<string, number>;
  /** By the number of players. */
  events_in_deck?: Record<number, number>;
  rates: number[];
  fatal_damage: number;
  wrapping?: [string, string][];
  paths?: Record<string, string[][]>;
  recruitment?: number[];
}

export interface DiceFacts extends Facts {
  abilities: string[];
  fatal_fires: number;
  most_cubes: number;
  longest_track: number;
  path_icons: string[];
  raid_icons: string[];
  usual_places: Record<string, [number, number][]>;
}

/** One or more moves, described by their parts. */
export interface Option {
  moves: string[];
  verb: string;
  city?: string;
  seat?: string;
  card?: string;
  colour?: string;
  face?: string;
  tracker?: string;
  number?: number;
  band?: string;
  corrupt?: string;
  free?: string;
  treasury?: string;
  /** In actions. */
  cost?: number;
  via?: string[];
  /** The cards that can pay, of which `price` (or one) must. */
  spends?: string[];
  price?: number;
  /** It asks the holder of a private hand for a card. With no `card`, any that can be taken will do. */
  ask?: boolean;
}

/** What may have come up at a real table. */
export type Outcome = Option & { chance: number };

export interface Shortcut {
  city: string;
  verb: string;
  colour?: string;
  choices: { number?: number; moves: string[] }[];
}

export interface Offer {
  options: Option[];
  why: string | null;
}

export interface CardControls {
  journeys: Option[];
  /** For each pawn: why it cannot go to a city, or not with all its company; and why not to any other that is unlit. */
  out_of_reach: Record<string, { cities: Record<string, string>; elsewhere: string }>;
  buttons: (Offer & { id: string })[];
  events: Record<string, Offer>;
  asked: Option[];
  ends: Option[];
  window: { matters: boolean } | null;
  acting: boolean;
  mid_move: boolean;
}

export interface SeatState {
  role: string;
  city: string | null;
  hand: string[] | null;
  hand_size: number;
  stored?: string | null;
}

export interface ColourState {
  supply: number;
  cards_left: number;
  settled: boolean;
  eradicated: boolean;
  collector: string | null;
  held: number;
  price: number;
}

export interface CardBoard {
  turn: number;
  step: string;
  active: string;
  actions: number;
  seats: SeatState[];
  cubes: Record<string, Counts>;
  legions: Counts;
  legion_supply?: number;
  bases: string[];
  base_supply: number;
  colours: Record<string, ColourState>;
  damage: number;
  crises: number;
  deck: number;
  piles: { cards: number; crisis: boolean }[];
  top?: string | null;
  discard: string[];
  threat_deck: string[][];
  threat_discard: string[];
  threat_removed: string[];
  treasury: string[] | null;
  effects: string[];
}

export interface CardOdds {
  revision: number;
  crisis: number;
  cities: Counts;
  dangers: Record<string, { card: string; chance: number; decline?: true }[]>;
  battles: Record<string, { chance: number; barbarians_removed: number; legions_left: number }[]>;
}

export interface Mark {
  icon: string | null;
  name?: string;
  lat?: number;
  lon?: number;
}

export interface SheetTracker {
  id: string;
  /** Only the form has gaps. */
  timeline: (number | null)[];
  path?: Mark[];
  raids?: (string | null)[];
}

export interface Sheet {
  version: number;
  name: string;
  trackers: SheetTracker[];
}

export interface Sheets {
  built_in: Sheet;
  own: Sheet | null;
  /** Why the player's own cannot be read. */
  problem: string | null;
}

export type SolveStatus =
  | { state: "unsolved" | "failed" | "not-kept"; positions: number }
  | { state: "solving"; progress: number }
  | { state: "solved"; odds: Record<string, Counts> }
  | { state: "too-large"; problem: string };

export type Aim = "survival" | "brilliant";

export interface Survival {
  revision: number;
  aim: Aim;
  exact: boolean;
  chance: number;
  /** By move. */
  options: Counts;
  plan: Option[];
}

export interface TrackerState {
  id: string;
  raider: boolean;
  timeline: number[];
  marks: Mark[];
  bonus: number;
  strength: number;
  /** By die, then by the cubes that may be spent. */
  holds: Record<string, number[]> | null;
}

export interface DiceBoard {
  step: string;
  turn: number;
  cubes: number;
  red_dice: number;
  fires: number;
  lost: Counts;
  abilities: string[];
  used: string[];
  dice: Record<string, number[]>;
  assigned: Counts;
  /** The trackers whose die is a red one. */
  red_on: string[];
  resolved: number;
  black: number | null;
  trackers: TrackerState[];
  own_sheet: string | null;
}

export interface Command {
  moves: string[];
  rewind?: number;
  passing?: boolean;
}

export interface DiceControls {
  options: Option[];
  why: Record<string, string | null>;
  take_backs: Record<string, Command>;
}

/** A happening. Which arguments it has depends on its kind. */
export interface News {
  kind: string;
  step: number;
  text: string;
  seat: string;
  receiver: string;
  city: string;
  origin: string;
  colour: string;
  card: string | null;
  face: string;
  tracker: string;
  ability: string;
  count: number;
  total: number;
  value: number;
  black: number;
  turn: number;
  place: number | string;
}

export interface Summary {
  game: GameName;
  turn: number;
  difficulty: string | null;
  roles: string[];
  won: boolean | null;
  reason: string | null;
  taken_back: boolean;
  imported: boolean;
  bots?: number;
  online?: boolean;
  lobby?: boolean;
  host_knows_deal?: boolean;
  companion?: boolean;
  practice?: "retry" | "play" | "analyse" | "lesson";
}

export type Status = "playing" | "finished" | "abandoned";

export interface Listed extends Summary {
  id: string;
  status: Status;
  updated: number;
  names: string[];
}

export interface BotTalk {
  levels: Record<string, string>;
  /** The bot that has something to decide. It waits until the page asks. */
  due: string | null;
  /** A person began a bot's move, and is to finish it. */
  lent: boolean;
  speaker: string | null;
  intent: string;
  shallow: boolean;
  asking: { seat: string; kind: "pawn" | "card"; text: string } | null;
  always: boolean;
}

export interface HintStep {
  moves: string[];
  text: string;
  marks: { city: string; origin?: string }[];
}

export interface Hint {
  chance: number;
  summary: string;
  steps: HintStep[];
  after_dice: string[];
}

export interface Advice {
  revision: number;
  shallow: boolean;
}

/** Where a guided game stands. After the last beat there is an idea, but no task. */
export interface Beat {
  beat: number;
  beats: number;
  idea: string;
  task: string | null;
  /** Those of this beat that are still to be made. */
  moves: Option[];
}

export interface Scene<Board, Controls> {
  id: string;
  game: GameName;
  revision: number;
  status: Status;
  settings: { private_hands: boolean; take_backs: boolean; companion: boolean };
  summary: Summary;
  names: Record<string, string>;
  seed: string | null;
  prompt: string;
  deciding: string | null;
  outcome: { won: boolean; reason: string } | null;
  undo: "free" | "take-back" | null;
  bots: BotTalk | null;
  board: Board;
  controls: Controls | null;
  /** Whether the news is just what happened since the revision before. */
  follows_on: boolean;
  news_from: number;
  news: News[];
  lesson?: Beat;
  /** On one screen, the private hand that was asked for and is still shown. */
  looking?: string | null;
  /** Only online. */
  edition?: number;
  advice?: { may_suggest: boolean; suggesting: boolean; uninvited: boolean };
  /** Only at a real table. */
  entry?: Outcome[] | null;
  /** What may be entered already, though the turn has yet to end or a window to close. */
  next_entry?: { prompt: string; entry: Outcome[]; has_other_moves: boolean } | null;
  instructions?: { text: string; ticked: boolean }[];
  shortcuts?: Shortcut[];
  destinations?: { city: string; moves: string[]; by_card: boolean }[];
  bot_waits?: boolean;
  /** The step of an earlier position that is on show. */
  moment?: number;
  replay?: { stop: number; stops: number; previous_step: number; caption: string | null };
}
