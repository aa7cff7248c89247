/**
 * The games in IndexedDB, as items that Python reads and writes. docs/formats.md describes the layout.
 *
 * Every write has the next number. A tab may write only if it has seen the latest, so none overwrites another.
 */
import type { FromWorker, StoreTrouble } from "../api/workerMessages";

const VERSION = 1;
const OPENING_MS = 15_000;

interface Item {
  key: string;
  change: number;
  text: string | null;
}

/** A store that has been erased and begun again has another identity. */
interface Head {
  identity: string;
  change: number;
}

class Trouble extends Error {
  constructor(readonly trouble: StoreTrouble) {
    super(trouble);
  }
}

function troubleOf(problem: unknown): StoreTrouble {
  if (problem instanceof Trouble) return problem.trouble;
  const name = problem instanceof DOMException ? problem.name : "";
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "refused";
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function committed(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

export class ItemStore {
  /** Once the player has chosen to go on without the store, it is neither read nor written. */
  isInUse = true;
  private seen: Head | null = null;
  private isUnreadable = false;
  private connection: Promise<IDBDatabase> | null = null;
  private readonly otherTabs;

  constructor(
    private readonly name: string,
    private readonly tell: (message: FromWorker) => void,
  ) {
    this.otherTabs = new BroadcastChannel(name);
    this.otherTabs.onmessage = () => this.isInUse && tell({ kind: "changed-elsewhere" });
  }

  async changes(): Promise<string> {
    if (!this.isInUse) return "{}";
    try {
      const transaction = await this.begin("readonly");
      const later = IDBKeyRange.lowerBound(this.seen?.change ?? 0, true);
      const [head, items] = await Promise.all([
        this.headIn(transaction),
        resultOf<Item[]>(transaction.objectStore("items").index("change").getAll(later)),
      ]);
      this.seen = head;
      if (this.isUnreadable) this.tell({ kind: "readable-again" });
      this.isUnreadable = false;
      return JSON.stringify(Object.fromEntries(items.map(({ key, text }) => [key, text])));
    } catch (problem) {
      this.isUnreadable = true;
      this.report(problem, { isWrite: false });
      return "{}";
    }
  }

  async save(items: string): Promise<"saved" | "behind" | StoreTrouble> {
    if (!this.isInUse) return "saved";
    try {
      if (!(await this.write(JSON.parse(items)))) return "behind";
    } catch (problem) {
      this.report(problem, { isWrite: true });
      return troubleOf(problem);
    }
    this.tell({ kind: "stored" });
    this.otherTabs.postMessage(null);
    return "saved";
  }

  private report(problem: unknown, { isWrite }: { isWrite: boolean }) {
    this.tell({ kind: "trouble", trouble: troubleOf(problem), isWrite, hasGames: this.seen !== null });
  }

  private async write(items: Record<string, string | null>): Promise<boolean> {
    const transaction = await this.begin("readwrite");
    const earlier = await this.headIn(transaction);
    if (earlier?.change !== this.seen?.change) return false;
    const identity = earlier?.identity ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    const head = { identity, change: (earlier?.change ?? 0) + 1 };
    try {
      for (const [key, text] of Object.entries(items))
        transaction.objectStore("items").put({ key, change: head.change, text } satisfies Item);
      transaction.objectStore("head").put(head, "head");
    } catch (problem) {
      transaction.abort();
      throw problem;
    }
    await committed(transaction);
    this.seen = head;
    return true;
  }

  private async headIn(transaction: IDBTransaction): Promise<Head | null> {
    const head = (await resultOf<Head | undefined>(transaction.objectStore("head").get("head"))) ?? null;
    if (this.seen && head?.identity !== this.seen.identity) throw new Trouble("vanished");
    return head;
  }

  private async begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
    const begin = async () => {
      this.connection ??= this.open();
      return (await this.connection).transaction(["items", "head"], mode, { durability: "strict" });
    };
    return begin().catch((problem) => {
      if (problem instanceof Trouble) throw problem;
      this.connection = null; // a browser may close it without a word, as while a phone sleeps
      return begin();
    });
  }

  /** One that takes too long goes on, and is used if it succeeds. Until then nothing waits for it again. */
  private async open(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("items", { keyPath: "key" }).createIndex("change", "change");
      request.result.createObjectStore("head");
    };
    const opening = resultOf(request).then((database) => {
      database.onversionchange = () => database.close(); // or this tab would hold up a newer one
      return database;
    });
    const adopt = () => {
      this.connection = opening;
    };
    opening.then(adopt, adopt);
    const tooLate = new Promise<never>((_, reject) => setTimeout(reject, OPENING_MS, new Trouble("blocked")));
    return Promise.race([opening, tooLate]);
  }
}
