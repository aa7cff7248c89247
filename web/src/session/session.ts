/** One table in one tab: it sends commands, takes in the server's scenes, and shows their news in order. */
import { batch, type Signal, signal } from "@preact/signals";
import { listen, Refusal, request } from "../api/client";
import type { Channel } from "../api/transport";
import type { Command, News, Scene } from "../api/types";
import { SPEEDS, speed } from "../browser/preferences";
import { announce } from "../browser/sound";
import type { Question } from "../ui/Dialog";
import { clearToast, hideTip, notify } from "../ui/notices";
import { Analyser } from "./analyser";
import type { Connection } from "./connection";
import { Reviewer } from "./reviewer";

/** How one game's news is shown. It only moves pieces as the news says, and the server's board has the last word. */
export interface Animator<Board> {
  apply(board: Board, news: News): void;
  milliseconds(news: News, following?: News): number;
  /** Whether somebody else's next move clears the stage. */
  isAtRest?(board: Board): boolean;
}

/** During anything shorter the controls stay live, so that a quick player is never held up. */
const BLOCKING_MS = 780;
/** Further behind the table than this many scenes, the animation is skipped. */
const MOST_BEHIND = 4;
const RECONNECT_MS = 1500;

export class Session<Board, Controls> {
  readonly scene: Signal<Scene<Board, Controls>>;
  readonly board: Signal<Board>;
  readonly log: Signal<News[]>;
  /** The happening on show, and all those since the player last decided something. */
  readonly now = signal<News | null>(null);
  readonly recent = signal<News[]>([]);
  readonly reviewer: Reviewer = new Reviewer(this);
  readonly analyser: Analyser;
  readonly blocked = signal(false);
  readonly busy = signal(false);
  readonly online: Signal<boolean>;
  readonly question = signal<Question | null>(null);
  /** The private hand that somebody at this screen asked to see. */
  readonly looking = signal<string | null>(null);
  /** The seat whose player is being handed the screen, and has yet to ask for their hand. */
  readonly passingTo = signal<string | null>(null);
  /** Called once the news of a move that this tab asked for has been shown. */
  onSettled = () => {};
  /** How many times this tab has made moves. */
  readonly played = signal(0);

  private latest: Scene<Board, Controls>;
  private queue = Promise.resolve();
  private waiting = 0;
  private commanding = false;
  private skipping = false;
  private wake = () => {};
  private channel?: Channel;
  private closed = false;

  constructor(
    first: Scene<Board, Controls>,
    private readonly animator: Animator<Board>,
    /** Only an online table has one. */
    readonly connection?: Connection,
  ) {
    this.online = connection?.connected ?? signal(true);
    this.latest = first;
    this.scene = signal(first);
    this.board = signal(first.board);
    this.log = signal(first.news);
    this.analyser = new Analyser(this);
    if (connection) this.follow(connection);
    else this.connect();
  }

  /** None while the board lags behind the game. */
  get controls(): Controls | null {
    return this.blocked.value ? null : this.scene.value.controls;
  }

  get path() {
    return this.connection?.path ?? `tables/${this.latest.id}`;
  }

  /** For a request whose answer depends on the hand that is on the screen. */
  get lookQuery() {
    return this.looking.value ? `look=${this.looking.value}` : "";
  }

  close() {
    this.closed = true;
    this.reviewer.close();
    this.analyser.close();
    this.skip();
    this.channel?.close();
  }

  skip() {
    this.skipping = true;
    this.wake();
  }

  play(command: Command): Promise<boolean> {
    return this.scene.value.advice?.suggesting ? this.suggest(command.moves) : this.analyser.move(command);
  }

  /** For the analysis, which has had its say. */
  send(command: Command): Promise<boolean> {
    return this.command("moves", command);
  }

  /** Take the deciding player's controls, until a move is chosen or anything changes. */
  beginSuggesting() {
    this.enqueue(() => this.refresh("&suggesting=true"));
  }

  stopSuggesting() {
    if (this.scene.value.advice?.suggesting) this.enqueue(() => this.refresh());
  }

  suggest(moves: string[]) {
    return this.command("suggest", { moves });
  }

  undo() {
    return this.analyser.undo(() => this.command("undo", {}));
  }

  abandon() {
    return this.command("abandon", {});
  }

  answer(reply: "yes" | "no" | "always") {
    return this.command("answer", { reply });
  }

  /** `ticked` has the places of all the instructions that are done. */
  tick(ticked: number[]) {
    return this.command("tick", { ticked });
  }

  askAgain() {
    return this.command("ask-again", {});
  }

  /** Have the bot that is due decide. It is no failure if another tab asked first. */
  async letBotDecide(keepStage: boolean, oneMove = false): Promise<boolean> {
    let failed = true;
    await this.enqueue(async () => {
      const body = { revision: this.latest.revision, one_move: oneMove, ...this.lookBody };
      const scene = await request<Scene<Board, Controls>>(`${this.path}/bot`, body).catch((problem) => {
        if (!(problem instanceof Refusal && problem.status === 409)) throw problem;
      });
      failed = false;
      if (!scene) return this.refresh();
      if (!keepStage && scene.news.length) this.recent.value = [];
      await this.take(scene);
    });
    if (!failed && !this.waiting && !this.closed) this.onSettled();
    return !failed;
  }

  look(seat: string | null) {
    this.skip();
    return this.enqueue(async () => {
      // Without `after`, the server takes this as the holder's own request, whatever has happened meanwhile.
      const scene = await request<Scene<Board, Controls>>(`${this.path}${seat ? `?look=${seat}` : ""}`);
      this.forgetHand();
      this.looking.value = seat;
      await this.take(scene);
    });
  }

  /** The hand on the screen is hidden first, as the screen is about to change hands. */
  async passTo(seat: string) {
    if (this.looking.value) await this.look(null);
    this.passingTo.value = seat;
  }

  private get lookBody() {
    return this.looking.peek() ? { look: this.looking.peek() } : {};
  }

  private forgetHand() {
    const withoutCard = (news: News) => (/^(dealt|drew|passed)$/.test(news.kind) ? { ...news, card: null } : news);
    batch(() => {
      this.looking.value = null;
      this.log.value = this.log.value.map(withoutCard);
      this.recent.value = this.recent.value.map(withoutCard);
    });
  }

  replayAt(stop: number) {
    this.skip();
    this.enqueue(async () => {
      const scene = await request<Scene<Board, Controls>>(`${this.path}/replay/${stop}`);
      const from = scene.replay?.previous_step ?? 0;
      const stepsOn = this.scene.value.replay?.stop === stop - 1;
      this.recent.value = [];
      await this.show(scene, stepsOn ? scene.news.filter((news) => news.step >= from) : []);
    });
  }

  showMoment(step: number) {
    this.skip();
    this.recent.value = [];
    this.enqueue(async () => this.show(await request(`${this.path}/moment/${step}`), []));
  }

  leaveReplay() {
    this.skip();
    this.enqueue(async () => this.show(await request(this.path), []));
  }

  private async command(route: string, body: object): Promise<boolean> {
    if (this.commanding) return false;
    this.commanding = true;
    this.skip();
    clearToast();
    hideTip();
    // The revision that the player was looking at, whatever may be on its way.
    const { revision } = this.scene.value;
    let accepted = false;
    await this.enqueue(async () => {
      const scene = await request<Scene<Board, Controls>>(`${this.path}/${route}`, {
        revision,
        ...this.lookBody,
        ...body,
      }).finally(() => {
        this.commanding = false;
      });
      accepted = true;
      if (route === "moves" && !("passing" in body)) this.played.value++;
      if (!("passing" in body)) this.recent.value = [];
      if (this.isNew(scene)) await this.take(scene);
    });
    if (accepted && route === "moves" && !this.waiting && !this.closed) this.onSettled();
    return accepted;
  }

  /** Requests and animations run one at a time, so that scenes are shown in order. */
  private enqueue(job: () => Promise<void>): Promise<void> {
    this.waiting++;
    this.busy.value = true;
    this.queue = this.queue.then(job).catch(async (problem) => {
      notify(problem);
      if (problem instanceof Refusal && problem.status === 409) await this.refresh().catch(notify);
    });
    this.queue = this.queue.then(() => {
      this.busy.value = --this.waiting > 0;
    });
    return this.queue;
  }

  private async refresh(query = `&${this.lookQuery}`) {
    await this.take(await request(`${this.path}?after=${this.latest.revision}${query}`));
  }

  /** Online, a scene may come both as an answer and over the socket. */
  private isNew({ edition }: { edition?: number }) {
    return !edition || edition > (this.latest.edition ?? 0);
  }

  private follow(connection: Connection) {
    connection.onScene = (scene, after) => {
      if (this.closed) return;
      if (this.waiting > MOST_BEHIND) this.skip();
      this.enqueue(async () => {
        if (!this.isNew(scene) || this.scene.value.replay || this.reviewer.open.value) return;
        if (after > this.latest.revision) return this.refresh();
        if (scene.news.length && this.animator.isAtRest?.(this.board.value)) this.recent.value = [];
        // It was worked out before this tab's own move came back, so some of its news may have been shown.
        await this.take({ ...scene, follows_on: scene.follows_on && after === this.latest.revision } as never);
      });
    };
    if (this.isNew(connection.scene.peek())) this.enqueue(() => this.refresh());
  }

  private async take(scene: Scene<Board, Controls>) {
    const undone = this.log.value.some((news) => news.step >= scene.news_from);
    if (this.connection) this.connection.accept(scene as never);
    if (scene.revision !== this.latest.revision) this.question.value = null;
    if (scene.status === "playing") this.reviewer.close();
    this.latest = scene;
    if (undone) this.recent.value = [];
    await this.show(scene, scene.follows_on && !undone ? scene.news : []);
    if (this.looking.value && this.looking.value !== scene.looking) this.forgetHand();
  }

  private async show(scene: Scene<Board, Controls>, animated: News[]) {
    const times = animated.map((news, index) => this.animator.milliseconds(news, animated[index + 1]));
    const total = times.reduce((sum, time) => sum + time, 0);
    const log = [...this.log.value.filter((news) => news.step < scene.news_from), ...scene.news];
    const recent = [...this.recent.value, ...animated];
    const board = structuredClone(this.board.value);
    this.skipping = document.hidden || this.closed || !SPEEDS[speed.value];
    this.blocked.value = total > BLOCKING_MS && !this.skipping && !scene.settings.companion;
    if (!this.blocked.value) this.scene.value = scene;
    for (const [index, news] of animated.entries()) {
      if (!this.closed && !document.hidden) announce(this.skipping ? animated.slice(index) : [news]);
      if (this.skipping) break;
      this.animator.apply(board, news);
      const toCome = animated.length - index - 1;
      batch(() => {
        this.board.value = { ...board };
        this.now.value = news;
        this.log.value = log.slice(0, log.length - toCome);
        this.recent.value = recent.slice(0, recent.length - toCome);
      });
      if (!times[index]) continue;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, (times[index] ?? 0) * SPEEDS[speed.value]);
      });
    }
    batch(() => {
      this.scene.value = scene;
      this.board.value = scene.board;
      this.log.value = log;
      this.recent.value = recent;
      this.now.value = null;
      this.blocked.value = false;
    });
  }

  private connect() {
    if (this.closed) return;
    this.channel = listen<{ revision: number; error?: string }>(
      `${this.path}/live`,
      {},
      {
        onMessage: ({ revision, error }) => {
          if (error) return notify(error);
          this.online.value = true;
          // This tab's own change is announced here too, sometimes before the answer that brings it.
          const isNews = () => revision > this.latest.revision && !this.closed;
          this.queue.then(() => (isNews() ? this.enqueue(() => this.refresh()) : undefined));
        },
        onClose: () => {
          this.online.value = false;
          setTimeout(() => this.connect(), RECONNECT_MS);
        },
      },
    );
  }
}

export type AnySession = Session<unknown, unknown>;
