/** The home page's lists: games in progress, past games, deleted ones, and a visitor's. */

import { useSignal } from "@preact/signals";
import { Trash2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { browserStore } from "../../api/browserStore";
import { request } from "../../api/client";
import { givenToPhone, joinedTables, keepKey, keyFor } from "../../api/keys";
import type { Facts, GameName, Listed, ListedDeck, Standing } from "../../api/types";
import { isStarting } from "../../browser/site";
import { setDeleted } from "../../ui/deleting";
import { notify } from "../../ui/notices";
import { say } from "../../words";
import { listDecks } from "../companion/decks";
import { hidden } from "../online/attention";
import { Backups } from "../storage/Backups";
import { Progress } from "./Progress";
import { DeckRow, type ListedTable, TableRow } from "./rows";

interface Props {
  facts: Record<GameName, Facts>;
  children?: ComponentChildren;
}

/** A list that comes a page at a time. What is deleted from it keeps its place, so that it can be undone there. */
function useTables(query: string) {
  const list = useSignal({ tables: [] as ListedTable[], more: false, days: 0 });
  const deleted = useSignal<string[]>([]);
  const load = async () => {
    const { tables } = list.value;
    const offset = tables.filter(({ id }) => !deleted.value.includes(id)).length;
    try {
      const page = await request<typeof list.value>(`tables?${query}&offset=${offset}`);
      const unseen = page.tables.filter(({ id }) => !tables.some((each) => each.id === id));
      list.value = { ...page, tables: [...tables, ...unseen] };
    } catch (problem) {
      notify(problem);
    }
  };
  useEffect(() => void load(), []);
  const more = list.value.more && (
    <button type="button" class="button" onClick={load}>
      {say.showMore}
    </button>
  );
  return { ...list.value, deleted, more };
}

function useDecks(): ListedDeck[] {
  const decks = useSignal<ListedDeck[]>([]);
  useEffect(() => {
    listDecks().then((found) => {
      decks.value = found;
    }, notify);
  }, []);
  return decks.value;
}

const deckRows = (decks: ListedDeck[]) =>
  decks.map((deck) => (
    <li key={deck.id}>
      <DeckRow deck={deck} />
    </li>
  ));

function Rows({ list: { tables, deleted }, facts }: Props & { list: ReturnType<typeof useTables> }) {
  return tables.map((table) => {
    const isDeleted = deleted.value.includes(table.id);
    const toggle = async () => {
      if (!(await setDeleted(`tables/${table.id}`, !isDeleted))) return;
      const others = deleted.value.filter((id) => id !== table.id);
      deleted.value = isDeleted ? others : [...others, table.id];
    };
    return (
      <li key={table.id} data-listed={table.id} class={isDeleted ? "deleted" : ""}>
        <TableRow table={table} facts={facts} deleted={isDeleted} />
        <span role="status">{isDeleted && say.kept.deleted}</span>
        {("damaged" in table || table.status !== "playing") && (
          <button
            type="button"
            class={isDeleted ? "button" : "icon-button"}
            aria-label={isDeleted ? undefined : say.kept.delete}
            title={isDeleted ? undefined : say.kept.delete}
            onClick={toggle}
          >
            {isDeleted ? <Undo2 /> : <Trash2 />} {isDeleted && say.undo}
          </button>
        )}
      </li>
    );
  });
}

function InProgress({ facts }: Props) {
  const [list, decks] = [useTables("playing=true"), useDecks().filter(({ entries }) => entries !== 0)];
  if (!list.tables.length && !decks.length) return null;
  return (
    <section class="game-list in-progress">
      <h2>{say.continueHeading}</h2>
      <ul>
        {deckRows(decks)}
        <Rows list={list} facts={facts} />
      </ul>
      {list.more}
    </section>
  );
}

function Deleted({ facts, onRestored }: Props & { onRestored: () => void }) {
  const { tables, days, more } = useTables("deleted=true");
  const restore = async (id: string) => (await setDeleted(`tables/${id}`, false)) && onRestored();
  if (!tables.length) return null;
  return (
    <details class="recently-deleted">
      <summary>{say.kept.recently}</summary>
      <p class="quiet">{say.kept.erasedAfter(days)}</p>
      <ul>
        {tables.map((table) => (
          <li key={table.id}>
            <TableRow table={table} facts={facts} deleted />
            <button type="button" class="button" onClick={() => restore(table.id)}>
              {say.kept.restore}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </details>
  );
}

function Past({ facts, children, onRestored }: Props & { onRestored: () => void }) {
  const list = useTables("playing=false");
  return (
    <section class="game-list">
      <div class="list-head">
        <h2>{say.pastHeading}</h2>
        {children}
      </div>
      <Progress facts={facts} />
      {list.tables.length ? (
        <ul>
          <Rows list={list} facts={facts} />
        </ul>
      ) : (
        !isStarting.value && <p class="quiet">{say.noPast}</p>
      )}
      {list.more}
      <Deleted facts={facts} onRestored={onRestored} />
    </section>
  );
}

/** The host's. `children` go beside the heading of the past games. */
export function GameLists({ facts, children }: Props) {
  const restored = useSignal(0);
  const changes = restored.value + browserStore.changesElsewhere.value;
  // The others may have moved while this tab was hidden.
  const returns = useSignal(0);
  useEffect(() => {
    const count = () => document.hidden || returns.value++;
    document.addEventListener("visibilitychange", count);
    return () => document.removeEventListener("visibilitychange", count);
  }, []);
  return (
    <>
      <InProgress key={`playing ${changes} ${returns.value}`} facts={facts} />
      <Past key={`past ${changes}`} facts={facts} onRestored={() => restored.value++}>
        {children}
      </Past>
      <Backups />
    </>
  );
}

/** A table, and those that followed it while this browser was elsewhere. One that has gone is left out. */
async function withNextGames(id: string): Promise<Listed[]> {
  const table = await request<Listed & Standing>(`v1/tables/${id}/listing`).catch(() => null);
  const next = table?.next_table;
  if (!next || keyFor(next)) return table ? [table] : [];
  const following = await request<{ key: string }>(`v1/tables/${id}/follow`, {}).catch(() => null);
  if (!following) return [table];
  keepKey(next, following.key);
  return [table, ...(await withNextGames(next))];
}

/** A visitor's list is of the tables and decks that this browser has keys to. */
export function JoinedTables({ facts }: Props) {
  const [tables, decks] = [useSignal<Listed[]>([]), useDecks()];
  useEffect(() => {
    if (hidden.value) return;
    const given = givenToPhone("table").map((id) => request<Listed>(`tables/${id}/listing`).catch(() => []));
    Promise.all([...joinedTables().map(withNextGames), ...given]).then((found) => {
      const isOver = ({ status }: Listed) => Number(status !== "playing");
      tables.value = found.flat().sort((one, other) => isOver(one) - isOver(other) || other.updated - one.updated);
    });
  }, [hidden.value]);
  return (
    <section class="game-list">
      <h2>{say.online.yourTables}</h2>
      <ul>
        {deckRows(decks)}
        {tables.value.map((table) => (
          <li key={table.id}>
            <TableRow table={table} facts={facts} />
          </li>
        ))}
      </ul>
      <p class="quiet">{say.online.visitor}</p>
    </section>
  );
}
