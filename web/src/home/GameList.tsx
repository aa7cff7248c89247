import { useSignal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { request } from "../api";
import { joinedTables } from "../keys";
import type { Facts, GameName, Listed } from "../types";
import { Emblem } from "../ui/art";
import { notify } from "../ui/notices";
import { language, say, sentence } from "../words";
import { Progress } from "./Progress";

const WHEN = new Intl.DateTimeFormat(navigator.language.startsWith(language) ? navigator.language : language, {
  dateStyle: "medium",
  timeStyle: "short",
});

function Row({ table, facts }: { table: Listed; facts: Facts }) {
  const result = table.status === "abandoned" ? "abandoned" : table.won ? "won" : "lost";
  const team = table.roles.map((role, seat) => table.names[seat] || facts.words.name[role]).join(say.comma);
  const details = [
    say.level[table.difficulty ?? ""],
    table.online && say.online.label,
    table.lobby ? table.names.filter(Boolean).join(say.comma) : team,
    table.bots && say.withBots(table.bots),
    table.companion && say.companion.label,
    say.position.practice[table.practice ?? ""],
    table.taken_back && say.takenBack,
    table.imported && say.imported,
  ];
  return (
    <li>
      <a href={`#/${table.online ? "online" : "table"}/${table.id}`} class={`listed ${table.game}`}>
        <Emblem of={table.game} />
        <span class="listed-what">
          <strong>{say.shortTitle[table.game]}</strong>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </span>
        <span class="listed-state">
          {table.status === "playing" ? (
            <b>{table.lobby ? say.online.inLobby : say.turn(table.turn)}</b>
          ) : (
            <b class={`result ${result}`}>{say[result]}</b>
          )}
          {table.reason && <small>{sentence(facts.words.reason[table.reason] ?? "")}</small>}
        </span>
        <time>{WHEN.format(table.updated * 1000)}</time>
        <ChevronRight />
      </a>
    </li>
  );
}

interface Props {
  facts: Record<GameName, Facts>;
  playing: boolean;
  children?: ComponentChildren;
}

export function GameList({ facts, playing, children }: Props) {
  const list = useSignal({ tables: [] as Listed[], more: false });
  const load = async () => {
    const { tables } = list.value;
    try {
      const page = await request<typeof list.value>(`tables?playing=${playing}&offset=${tables.length}`);
      list.value = { tables: [...tables, ...page.tables], more: page.more };
    } catch (problem) {
      notify(problem);
    }
  };
  useEffect(() => void load(), []);
  const { tables, more } = list.value;
  if (playing && !tables.length) return null;
  return (
    <section class="game-list">
      <div class="list-head">
        <h2>{playing ? say.continueHeading : say.pastHeading}</h2>
        {children}
      </div>
      {!playing && <Progress facts={facts} />}
      {tables.length ? (
        <ul>
          {tables.map((table) => (
            <Row key={table.id} table={table} facts={facts[table.game]} />
          ))}
        </ul>
      ) : (
        <p class="quiet">{say.noPast}</p>
      )}
      {more && (
        <button type="button" class="button" onClick={load}>
          {say.showMore}
        </button>
      )}
    </section>
  );
}

/** A visitor's list is of the tables that this browser has keys to. */
export function JoinedTables({ facts }: { facts: Record<GameName, Facts> }) {
  const tables = useSignal<Listed[]>([]);
  useEffect(() => {
    const asked = joinedTables().map((id) => request<Listed>(`v1/tables/${id}/listing`).catch(() => []));
    Promise.all(asked).then((found) => {
      tables.value = found.flat().sort((one, other) => other.updated - one.updated);
    });
  }, []);
  return (
    <section class="game-list">
      <h2>{say.online.yourTables}</h2>
      <ul>
        {tables.value.map((table) => (
          <Row key={table.id} table={table} facts={facts[table.game]} />
        ))}
      </ul>
      <p class="quiet">{say.online.visitor}</p>
    </section>
  );
}
