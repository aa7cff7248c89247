import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CardOdds } from "../../api/types";
import type { BotPacer } from "./botPacer";
import type { CardSession } from "./cardSession";
import type { Chooser } from "./chooser";
import type { Display } from "./display";
import type { EventPauses } from "./eventPauses";
import type { HintLoader } from "./hintLoader";

/** What every part of a Pandemic or Fall of Rome table may need. */
export interface CardGame extends Display {
  session: CardSession;
  chooser: Chooser;
  eventPauses: EventPauses;
  botPacer: BotPacer;
  hints: HintLoader;
  /** Only while the odds layer is on. */
  odds: Signal<CardOdds | null>;
}

export const CardGameContext = createContext<CardGame | null>(null);

export function useGame(): CardGame {
  const game = useContext(CardGameContext);
  if (!game) throw new Error("this belongs inside a CardTable");
  return game;
}

export const seatIndex = (seat: string) => Number(seat.slice(1)) - 1;
export const seatId = (index: number) => `p${index + 1}`;
