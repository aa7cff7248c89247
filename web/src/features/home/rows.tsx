/** What one row of the home page's lists says. */

import { ChevronRight, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { keyFor } from "../../api/keys";
import { setupOf, termsOf } from "../../api/setups";
import type { Damaged, Facts, GameName, Listed, ListedDeck, Standing } from "../../api/types";
import { emblemOf, gameUi, themeOf, titleOf } from "../../games/registry";
import { Emblem } from "../../ui/art";
import { locale, say, sentence, titled } from "../../words";
import { dateInWords } from "../daily/dates";

export type ListedTable = (Listed & Partial<Standing>) | Damaged;

const WHEN = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  /** A deleted game has no page. */
  page: string | null;
  game: GameName | null;
  details: unknown[];
  updated: number | null;
  children?: ComponentChildren;
}

function Row({ page, game, details, updated, children }: Props) {
  return (
    <a href={page ? `#/${page}` : undefined} class={`listed ${themeOf(game ?? "")}`}>
      {game ? <Emblem of={emblemOf(game)} /> : <TriangleAlert class="emblem" />}
      <span class="listed-what">
        <strong>{game ? titleOf(game) : say.kept.unknownGame}</strong>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </span>
      <span class="listed-state">{children}</span>
      <time>{updated !== null && WHEN.format(updated * 1000)}</time>
      {page && <ChevronRight />}
    </a>
  );
}

function DamagedRow(props: Omit<Props, "details">) {
  return (
    <Row {...props} details={[say.kept.damagedAbout]}>
      <b class="result lost">{say.kept.damaged}</b>
    </Row>
  );
}

/** A key begins with its person's id. The server's host has a place at every table without one. */
function WaitedFor({ id, waiting }: { id: string; waiting: Standing["waiting"] }) {
  const you = keyFor(id)?.split(".")[0] ?? "host";
  const names = waiting.map(({ name }) => name).filter(Boolean);
  if (waiting.some(({ holder }) => holder === you)) return <b class="standing your-turn">{say.online.yourTurn}</b>;
  if (waiting.some(({ holder }) => !holder)) return <b class="standing">{say.online.seatIsEmpty}</b>;
  return <b class="standing">{names.length ? say.online.waitsFor(names.join(say.comma)) : say.online.underWay}</b>;
}

export function TableRow(props: { table: ListedTable; facts: Record<GameName, Facts>; deleted?: boolean }) {
  const { table, deleted } = props;
  const pageOf = (kind: string) => (deleted ? null : `${kind}/${table.id}`);
  if ("damaged" in table) return <DamagedRow page={pageOf("table")} game={table.game} updated={table.updated} />;
  const facts = props.facts[table.game];
  const result = table.status === "abandoned" ? "abandoned" : table.won ? "won" : "lost";
  const team = table.roles
    .map((role, seat) => table.names[seat] || setupOf(facts, table.options).name[role])
    .join(say.comma);
  const waiting = table.status === "playing" && !table.lobby && table.waiting;
  const details = [
    table.daily && titled(say.daily.label(dateInWords(table.daily))),
    ...termsOf(facts, table),
    table.online && say.online.label,
    table.lobby ? table.names.filter(Boolean).join(say.comma) : team,
    waiting && say.turn(table.turn),
    waiting && table.settled && say.online.settled[facts.variant_of ?? table.game]?.(table.settled),
    table.bots && say.withBots(table.bots),
    table.companion && say.companion.label,
    say.position.practice[table.practice ?? ""],
    table.taken_back && say.takenBack,
    table.source ? say.sharing.source[table.source] : table.imported && say.imported,
  ];
  return (
    <Row page={pageOf(table.online ? "online" : "table")} game={table.game} details={details} updated={table.updated}>
      {waiting ? (
        <WaitedFor id={table.id} waiting={waiting} />
      ) : table.status === "playing" ? (
        <b>{table.lobby ? say.online.inLobby : say.turn(table.turn)}</b>
      ) : (
        <b class={`result ${result}`}>{say[result]}</b>
      )}
      {table.reason && <small>{sentence(facts.words.reason[table.reason] ?? "")}</small>}
    </Row>
  );
}

export function DeckRow({ deck: { id, game, updated, entries } }: { deck: ListedDeck }) {
  if (!game || entries === undefined) return <DamagedRow page={`deck/${id}`} game={game} updated={updated} />;
  return (
    <Row page={`deck/${id}`} game={game} details={[say.kept.onlyDeck(gameUi(game).deckName ?? "")]} updated={updated}>
      <b>{say.kept.entries(entries)}</b>
    </Row>
  );
}
