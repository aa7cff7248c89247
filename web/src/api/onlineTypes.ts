/** What the server sends about an online table. `vallum/server/online/view.py` makes it. */
import type { CardBoard, CardControls, Scene } from "./types";

export interface RoomSeat {
  seat: string;
  person: string | null;
  bot: string | null;
  role: string | null;
  pauses: "matters" | "all" | "none";
  kept_for: string | null;
  shows_hand: boolean;
  always_allow: string[];
}

export interface Room {
  you: string | null;
  host: string;
  next_table: string | null;
  lobby: boolean;
  people: Record<string, string>;
  seats: RoomSeat[];
  waiting_for: string[];
  holding: string[];
  patience_left: number | null;
  countdown: number | null;
  passed: string[];
  questions: { id: string; kind: string; asker: string; seat: string; text: string | null; cards: string[] | null }[];
  suggestions: { by: string; moves: string[]; text: string; city: string | null }[];
  advice_by_invitation: boolean;
  goal: { text: string; invites: boolean } | null;
}

/** In the lobby it has no board, news or controls. */
export type OnlineScene = Scene<CardBoard, CardControls> & { edition: number; room: Room };

/** What a list says of an online table. A free seat has no holder, and a bot no name. */
export interface Standing {
  waiting: { holder: string; name: string }[];
  settled: number | null;
  next_table: string | null;
}

export interface Here {
  people: string[];
  watchers: number;
}

export interface ChatLine {
  number: number;
  name: string | null;
  text: string;
}

export interface Ping {
  name: string;
  city: string;
}

export interface Reach {
  /** Whether this browser is the server's host. */
  host: boolean;
  /** The address that others can use. */
  shared: string | null;
  /** Whether the page can open the server to its network, and close it. */
  door: boolean;
  /** Those of the host's own making, for tables on one screen. */
  bots: string[];
}
