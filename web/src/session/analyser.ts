/**
 * The analysis of the position on the board, and the player's own lines.
 *
 * A line is made with the table's usual controls. Its moves are real until one would show a card or die; that one is
 * held back, and the others are taken back, so that the game is left as it was.
 */
import { batch, effect, type ReadonlySignal, signal } from "@preact/signals";
import { Refusal, request } from "../api/client";
import type {
  AnalysisOpened,
  AnalysisView,
  AnalysisWaits,
  Command,
  HintView,
  LineSoFar,
  LineView,
  Scene,
} from "../api/types";
import { keep, recall } from "../browser/storage";
import { notify } from "../ui/notices";
import { say } from "../words";

const POLL_MS = 1000;
/** A few samples come first, so that there is soon something to read. The server remembers them. */
const FIRST_SAMPLES = 128;
const USUAL_SAMPLES = 512;
const MOST_SAMPLES = 4096;
const MOST_LINES = 6;
const REFUSED = 400;

/** What an analysis needs of its session. */
interface Analysed {
  readonly path: string;
  readonly connection?: unknown;
  readonly scene: ReadonlySignal<Scene<unknown, unknown>>;
  readonly busy: ReadonlySignal<boolean>;
  /** Make moves without asking the analysis. */
  send(command: Command): Promise<boolean>;
}

/** The player's lines for one position. They last as long as the tab does. */
interface Own {
  position: string;
  played: string[];
  lines: string[][];
  /** The step at which the line that is being made began. */
  tryingFrom?: number;
}

const keepOwn = (table: string, own: Own) => keep(`lines.${table}`, JSON.stringify(own), "sessionStorage");

function recallOwn(table: string): Own {
  const none = { position: "", played: [], lines: [] };
  try {
    return { ...none, ...JSON.parse(recall(`lines.${table}`, "sessionStorage") ?? "{}") };
  } catch {
    return none;
  }
}

const same = (one: string[], other: string[]) => one.join() === other.join();
const givenMoves = (line: LineView) => line.moves.slice(0, line.given || undefined);
/** Its number changes as more samples come in. */
export const nameOf = (line: LineView) => `${line.source} ${givenMoves(line)}`;

/** A new table at a decision of a finished game, with what was played there as one of its lines. */
export async function analyseMoment(table: string, step: number) {
  const { id, position, played } = await request<AnalysisOpened>(`tables/${table}/analysis/table`, { step });
  keepOwn(id, { position, played, lines: [] });
  location.hash = `#/table/${id}`;
}

export class Analyser {
  readonly open = signal(false);
  readonly compiling = signal(false);
  /** Whether more is on its way than is on show. */
  readonly working = signal(false);
  /** Whether a move of the player's line is being checked. */
  readonly following = signal(false);
  private readonly own = signal(recallOwn(""));
  private readonly given = signal<AnalysisView | null>(null);
  private readonly samples = signal({ revision: 0, count: USUAL_SAMPLES });
  private readonly choice = signal("");
  private asked = "";
  private asking?: AbortController;

  constructor(private readonly session: Analysed) {
    const { id, summary } = session.scene.peek();
    this.own.value = recallOwn(id);
    this.open.value = summary.practice === "analyse" && !this.trying;
    effect(() => {
      if (!this.isOffered) return this.close();
      const { position, played, lines } = this.own.value;
      const question = JSON.stringify([session.scene.value.revision, position, played, lines, this.wanted]);
      if (!this.open.value || session.busy.value || question === this.asked) return;
      this.asked = question;
      this.ask();
    });
  }

  /** It would show private hands, and a daily deal counts its advice. The server refuses those too. */
  get isOffered(): boolean {
    const { status, settings, summary, lesson, entry } = this.session.scene.value;
    const isBarred = this.session.connection || settings.private_hands || summary.daily || lesson;
    return status === "playing" && !isBarred && !entry;
  }

  /** On a real board, the companion would have the pieces moved for it. */
  get canTry(): boolean {
    const { settings, bots } = this.session.scene.value;
    return !settings.companion && !bots?.due && !bots?.asking;
  }

  get trying(): boolean {
    return this.own.value.tryingFrom !== undefined && this.isOffered;
  }

  /** For the position on show. */
  get view(): AnalysisView | null {
    const given = this.given.value;
    return this.open.value && given?.revision === this.session.scene.value.revision ? given : null;
  }

  get chosen(): LineView | undefined {
    const lines = this.view?.lines;
    return lines?.find((line) => nameOf(line) === this.choice.value) ?? lines?.[0];
  }

  get hint(): HintView | undefined {
    return this.chosen?.hint;
  }

  get canSampleMore(): boolean {
    return this.view?.method === "sampled" && this.wanted < MOST_SAMPLES;
  }

  private get wanted(): number {
    const { revision, count } = this.samples.value;
    return revision === this.session.scene.value.revision ? count : USUAL_SAMPLES;
  }

  /** While a line is being made, this scores it as far as it goes. */
  begin() {
    if (this.trying) this.stopTrying(true);
    else this.open.value = this.isOffered;
  }

  /** It also stops the search, if that is still going. */
  close() {
    this.asking?.abort();
    this.asked = "";
    this.open.value = this.working.value = this.compiling.value = false;
  }

  choose(line: LineView) {
    this.choice.value = nameOf(line);
  }

  sampleMore() {
    if (this.working.value || !this.canSampleMore) return;
    this.samples.value = { revision: this.session.scene.value.revision, count: 2 * this.wanted };
  }

  remove(line: LineView) {
    const [own, view] = [this.own.value, this.view];
    batch(() => {
      this.setOwn({ ...own, lines: own.lines.filter((moves) => !same(moves, givenMoves(line))) });
      this.given.value = view && { ...view, lines: view.lines.filter((each) => each !== line) };
    });
  }

  play(line: LineView) {
    this.close();
    this.session.send({ moves: line.moves });
  }

  beginTrying() {
    const [own, view] = [this.own.value, this.view];
    if (!view || !this.canTry) return;
    const lines = own.position === view.position ? own : { position: view.position, played: [], lines: [] };
    batch(() => {
      this.close();
      this.setOwn({ ...lines, tryingFrom: view.step });
    });
  }

  /** Put the board back, and show the analysis again. */
  stopTrying(isKept: boolean) {
    return this.follow({ moves: [] }, (line) => this.finish(line, isKept));
  }

  /** Every move of the table comes through here. One that is made under the open analysis begins a line. */
  move(command: Command): Promise<boolean> {
    if (this.open.value && this.canTry && !this.view) {
      notify(say.analysis.notYet); // or the move would be made for real, which the player may not expect
      return Promise.resolve(false);
    }
    if (this.open.value) this.beginTrying();
    if (!this.trying) {
      this.close();
      return this.session.send(command);
    }
    return this.follow(command, (line) => (line.finished ? this.finish(line, true) : this.session.send(command)));
  }

  /** An undo stops where the line began. */
  undo(act: () => Promise<boolean>): Promise<boolean> {
    return this.trying ? this.follow({ moves: [] }, (line) => (line.rewind ? act() : this.finish(line, false))) : act();
  }

  private setOwn(own: Own) {
    this.own.value = own;
    keepOwn(this.session.scene.peek().id, own);
  }

  private lineAfter({ moves, rewind }: Command): Promise<LineSoFar> {
    const { position, tryingFrom: step } = this.own.value;
    const { revision } = this.session.scene.value;
    return request(`${this.session.path}/analysis/line`, { revision, position, step, moves, rewind });
  }

  private async follow(command: Command, act: (line: LineSoFar) => Promise<boolean>): Promise<boolean> {
    if (this.following.value) return false;
    this.following.value = true;
    const isRefusal = (problem: unknown) => problem instanceof Refusal && problem.status === REFUSED;
    const line = await this.lineAfter(command).catch(async (problem) => {
      notify(problem);
      // Either the move was illegal, or the game has gone on in another tab.
      const isLost = isRefusal(problem) && (await this.lineAfter({ moves: [] }).then(() => false, isRefusal));
      if (isLost) this.setOwn({ ...this.own.value, tryingFrom: undefined });
    });
    return batch(() => {
      this.following.value = false;
      return line ? act(line) : false;
    });
  }

  private finish({ moves, rewind }: LineSoFar, isKept: boolean): Promise<boolean> {
    const own = this.own.value;
    const isNew = isKept && moves.length > 0 && !own.lines.some((line) => same(line, moves));
    const lines = isNew ? [...own.lines, moves].slice(-MOST_LINES) : own.lines;
    return batch(() => {
      this.setOwn({ ...own, lines, tryingFrom: undefined });
      if (isKept) this.choice.value = `own ${moves}`;
      this.open.value = true;
      return rewind ? this.session.send({ moves: [], rewind, passing: true }) : Promise.resolve(true);
    });
  }

  private async ask() {
    this.asking?.abort();
    this.asking = new AbortController();
    const stopped = this.asking.signal;
    const [{ position, played, lines }, wanted] = [this.own.value, this.wanted];
    const isShown = this.given.peek()?.revision === this.session.scene.value.revision;
    let samples = isShown ? wanted : FIRST_SAMPLES;
    this.working.value = true;
    try {
      while (!stopped.aborted) {
        const body = { position, played, lines, samples };
        const answer = await request<AnalysisView | AnalysisWaits>(`${this.session.path}/analysis`, body, stopped);
        if (stopped.aborted) return;
        this.compiling.value = "compiling" in answer;
        if ("compiling" in answer) {
          await new Promise((resolve) => setTimeout(resolve, POLL_MS));
          continue;
        }
        this.given.value = answer;
        this.working.value = answer.method === "sampled" && samples < wanted;
        if (!this.working.value) return;
        samples = wanted;
      }
    } catch (problem) {
      if (stopped.aborted) return;
      notify(problem);
      this.close();
    }
  }
}
