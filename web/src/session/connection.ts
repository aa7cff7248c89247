/** The connection to an online table: its latest scene, who is here, the chat and pings. It outlasts the lobby. */
import { batch, signal } from "@preact/signals";
import { listen, request } from "../api/client";
import type { Channel } from "../api/transport";
import type { ChatLine, Here, OnlineScene, Ping, RoomView } from "../api/types";
import type { Question } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { noteSeen, seenAt } from "./seen";

const RECONNECT_MS = 1500;
const REFUSED_MS = 15_000;
const PING_MS = 4000;

interface Message {
  scene?: OnlineScene;
  here?: Here;
  chat?: ChatLine[];
  ping?: Ping;
  error?: string;
}

export class Connection {
  readonly scene;
  readonly here = signal<Here>({ people: [], watchers: 0 });
  readonly chat = signal<ChatLine[]>([]);
  /** The number of the last line that was on show. */
  readonly read = signal(0);
  /** Whether the socket has spoken since it was opened. Until then, nothing is known of who is here. */
  readonly isCurrent = signal(false);
  /** Something that this person is asked to confirm. */
  readonly question = signal<Question | null>(null);
  readonly ping = signal<Ping | null>(null);
  readonly connected = signal(true);
  /** The next city that is clicked is pointed at. */
  readonly pointing = signal(false);
  /** When the others may go on without those who are waited for, by this browser's clock. */
  readonly deadline = signal<number | null>(null);
  /** `after` is the revision that the scene's news follows. */
  onScene = (_scene: OnlineScene, _after: number) => {};
  private channel?: Channel;
  private timer = 0;
  private readonly leaving = new AbortController();

  constructor(first: OnlineScene) {
    this.scene = signal(first);
    this.read.value = seenAt(first.id).chat;
    this.accept(first);
    this.connect();
    // A phone that slept may hold a socket that is dead and does not know it.
    const revive = () => document.hidden || this.connect();
    document.addEventListener("visibilitychange", revive, this.leaving);
    addEventListener("online", revive, this.leaving);
  }

  get path() {
    return `v1/tables/${this.scene.peek().id}`;
  }

  get room(): RoomView {
    return this.scene.value.room;
  }

  get isHost() {
    return this.room.you === this.room.host;
  }

  get ownSeats(): string[] {
    return this.seatsOf(this.room.you);
  }

  seatsOf(holder: string | null): string[] {
    return this.room.seats.filter(({ person }) => person && person === holder).map(({ seat }) => seat);
  }

  markRead(chat: number) {
    if (chat <= this.read.peek()) return;
    this.read.value = chat;
    noteSeen(this.scene.peek().id, { chat });
  }

  isAway(person: string | null): boolean {
    const { people } = this.here.value;
    return person !== null && person !== this.room.you && this.isCurrent.value && !people.includes(person);
  }

  /** Whether it was granted. What it changes comes over the socket too. */
  send(route: string, body: object = {}): Promise<boolean> {
    return request<Partial<OnlineScene>>(`${this.path}/${route}`, body).then(
      (answer) => {
        if (answer.room) this.accept(answer as OnlineScene);
        return true;
      },
      (problem) => {
        notify(problem);
        return false;
      },
    );
  }

  accept(scene: OnlineScene) {
    if (scene.edition < this.scene.peek().edition) return;
    const left = scene.room.patience_left;
    batch(() => {
      this.scene.value = scene;
      this.deadline.value = left === null ? null : Date.now() + 1000 * left;
    });
  }

  close() {
    this.leaving.abort();
    this.hangUp();
  }

  private hangUp() {
    clearTimeout(this.timer);
    this.channel?.close();
  }

  /** Also after the key has changed. */
  connect() {
    this.hangUp();
    this.isCurrent.value = false;
    let after = this.scene.peek().revision;
    const onMessage = ({ scene, here, chat, ping, error }: Message) => {
      if (error) return notify(error);
      this.connected.value = true;
      if (here) this.here.value = here;
      if (chat) this.chat.value = [...this.chat.value.filter(({ number }) => number < (chat[0]?.number ?? 0)), ...chat];
      if (ping) this.showPing(ping);
      if (!scene) return;
      this.accept(scene);
      this.onScene(scene, after);
      this.isCurrent.value = true;
      after = scene.revision;
    };
    const onClose = (code: number) => {
      this.connected.value = this.isCurrent.value = false;
      // Spread out, so that a server that restarts is not met by everybody at once.
      this.timer = setTimeout(() => this.connect(), (code >= 4000 ? REFUSED_MS : RECONNECT_MS) * (0.5 + Math.random()));
    };
    this.channel = listen(`${this.path}/live`, { after, page: true }, { onMessage, onClose });
  }

  private showPing(ping: Ping) {
    this.ping.value = ping;
    setTimeout(() => {
      if (this.ping.value === ping) this.ping.value = null;
    }, PING_MS);
  }
}
