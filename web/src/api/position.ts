/** A position as docs/formats.md gives it, while it is being edited. The server judges the result. */
import { request } from "./client";
import type { GameName, Sheet } from "./types";

export interface EditedSeat {
  role: string;
  city: string;
  hand: string[];
  stored?: string | null;
  samples?: Record<string, number>;
}

// biome-ignore lint/suspicious/noExplicitAny: the two card games name the same fields differently
export type Position = { game: GameName; seats: EditedSeat[]; cubes: never; sheet?: Sheet } & Record<string, any>;

export interface Draft {
  position: Position;
  /** Once it is given, the server cuts the Player deck's piles afresh. */
  crises_left: number | null;
  /** Of the game that the draft corrects, if any. */
  revision?: number;
}

export type Edit = (change: (position: Position, draft: Draft) => void) => void;

export const asDraft = (position: Position): Draft => ({ position, crises_left: null });
export const readDraft = async (file: Blob) => asDraft(await request<Position>("positions/read", file));

export const toggled = (list: string[], item: string) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export const toLink = (fields: object) =>
  btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(fields))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

export const fromLink = (link: string) =>
  new Blob([Uint8Array.from(atob(link.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0))]);
