/** A deck that the server keeps, as one tab follows it. */

import { signal } from "@preact/signals";
import { Refusal, request } from "../../api/client";
import { givenToPhone, keepKey } from "../../api/keys";
import { serverInfo } from "../../api/serverInfo";
import type { DeckView, GameName, ListedDeck } from "../../api/types";
import { keep, recall } from "../../browser/storage";
import { allGames } from "../../games/registry";
import { clearToast, notify } from "../../ui/notices";

export const deckGames = () => allGames().flatMap(({ name, deckName }) => (deckName ? [name] : []));
const POLL_MS = 1500;

async function follow(game: GameName, record = ""): Promise<string> {
  const { id, key } = await request<{ id: string; key?: string }>("decks", { game, record });
  if (key) keepKey(`deck.${id}`, key);
  return id;
}

/** The first release kept a deck's record in the browser. It goes to the server once, and this gives its id there. */
async function handOver(game: GameName): Promise<string | null> {
  const record = recall(`deck.${game}`);
  if (!record) return null;
  const id = await follow(game, record).catch((problem: Refusal) => {
    if (problem.status !== 400) throw problem;
    notify(problem); // no server will ever read it
    return null;
  });
  keep(`deck.${game}`, null);
  return id;
}

/** Those that this browser has keys to, and for the host their own. Newest first. */
export async function listDecks(): Promise<ListedDeck[]> {
  await Promise.all(deckGames().map(handOver));
  const hosts = serverInfo.peek().host ? await request<ListedDeck[]>("decks") : [];
  const others = givenToPhone("deck").filter((id) => !hosts.some((each) => each.id === id));
  const asked = others.map((id) => request<ListedDeck>(`decks/${id}/listing`).catch(() => []));
  return [hosts, ...(await Promise.all(asked))].flat().sort((one, other) => (other.updated ?? 0) - (one.updated ?? 0));
}

export async function latestDeck(game: GameName): Promise<string> {
  return (await handOver(game)) ?? (await listDecks()).find((each) => each.game === game)?.id ?? follow(game);
}

export class FollowedDeck {
  readonly deck = signal<DeckView | null>(null);
  /** Why it cannot be shown at all. */
  readonly failure = signal<Refusal | null>(null);
  readonly online = signal(true);
  private queue: Promise<unknown> = Promise.resolve();
  private timer = 0;
  private closed = false;
  private othersChanges = 0;

  constructor(private readonly id: string) {}

  /** It keeps asking, as another screen may change the deck. */
  async watch() {
    if (!document.hidden || !this.deck.peek()) await this.enqueue(() => this.refresh());
    if (!this.closed && !this.failure.peek()) this.timer = setTimeout(() => this.watch(), POLL_MS);
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
  }

  /** This tab's own changes follow one another. One made without seeing another screen's is refused. */
  change(route: "enter" | "undo" | "clear", body: object = {}): Promise<boolean> {
    const seen = this.othersChanges;
    return this.enqueue(async () => {
      const revision = seen === this.othersChanges ? this.deck.peek()?.revision : 0;
      try {
        this.deck.value = await request<DeckView>(`decks/${this.id}/${route}`, { revision, ...body });
        clearToast();
        return true;
      } catch (problem) {
        notify(problem);
        await this.refresh();
        return false;
      }
    });
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done;
    return done;
  }

  private async refresh() {
    const found = await request<DeckView | null>(`decks/${this.id}?after=${this.deck.peek()?.revision ?? 0}`).catch(
      (refusal: Refusal) => refusal,
    );
    this.online.value = !(found instanceof Refusal && !found.status);
    if (found instanceof Refusal) {
      if (found.status >= 400 && found.status < 429) this.failure.value = found;
    } else if (found?.revision) {
      this.othersChanges++;
      this.deck.value = found;
    }
  }
}
