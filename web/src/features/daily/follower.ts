/** Fetches a daily deal that is over, and has the bot play it, even after the result has left the screen. */
import { signal } from "@preact/signals";
import { request } from "../../api/client";
import type { DailyDeal } from "../../api/types";

const WAIT_MS = 1000;

const awaitsBot = ({ result }: DailyDeal) =>
  result !== null && result.state !== "playing" && (result.bot?.won ?? null) === null;

class Follower {
  readonly deal = signal<DailyDeal | null>(null);
  readonly problem = signal<unknown>(null);
  private isFollowing = false;

  constructor(private readonly path: string) {}

  /** Each request plays a turn, which is kept. So a reload stops the work, and the next call resumes it. */
  async follow() {
    if (this.isFollowing) return;
    this.isFollowing = true;
    this.problem.value = null;
    try {
      let deal = await request<DailyDeal>(this.path);
      this.deal.value = deal;
      while (awaitsBot(deal)) {
        const turn = deal.result?.bot?.turn;
        deal = this.deal.value = await request<DailyDeal>(`${this.path}/bot`, {});
        const isCompiling = awaitsBot(deal) && deal.result?.bot?.turn === turn;
        if (isCompiling) await new Promise((done) => setTimeout(done, WAIT_MS));
      }
    } catch (problem) {
      this.problem.value = problem;
    }
    this.isFollowing = false;
  }
}

const followers = new Map<string, Follower>();

export function followerOf(path: string): Follower {
  const follower = followers.get(path) ?? new Follower(path);
  followers.set(path, follower);
  return follower;
}
