import { signal } from "@preact/signals";
import { render } from "preact";
import { loadServerInfo, request } from "./api/client";
import { keepKey, SERVER } from "./api/keys";
import { serverInfo } from "./api/serverInfo";
import type { Facts, GameName } from "./api/types";
import { LinkPage } from "./features/daily/LinkPage";
import { PositionPage } from "./features/editor/PositionPage";
import { Home } from "./features/home/Home";
import { Rules } from "./features/learning/Rules";
import { OnlinePage } from "./features/online/OnlinePage";
import { StoreNotice } from "./features/storage/StoreNotice";
import { registerOtherGames } from "./games";
import { LABEL_FONT } from "./games/pandemic-family/board/geography";
import { DeckPage } from "./games/pandemic-family/companion/DeckPage";
import { allGames } from "./games/registry";
import { TablePage } from "./table/TablePage";
import { Missing } from "./ui/Missing";
import { Notices, notify } from "./ui/notices";
import { SiteStatus } from "./ui/SiteStatus";
import "./ui/validity";
import { language, say } from "./words";

/** A link may bring a key, which is put away and taken out of the address and the history. */
function readRoute(): string {
  const [, host] = /^#\/host\/([\w.-]+)/.exec(location.hash) ?? [];
  const [, table, person] = /^#\/online\/([\w-]+)\/([\w.-]+)$/.exec(location.hash) ?? [];
  const [, phone, kind, id] = /^#\/phone\/((table|deck)\.([\w-]+)\.[\w-]+)$/.exec(location.hash) ?? [];
  const arrive = (of: string, key: string, page: string) => {
    keepKey(of, key);
    history.replaceState(null, "", `#/${page}`);
    arrivals++;
  };
  if (host) arrive(SERVER, host, "");
  if (table && person) arrive(table, person, `online/${table}`);
  if (phone) arrive(`${kind}.${id}`, phone, `${kind}/${id}`);
  return location.hash;
}

let arrivals = 0;
const route = signal({ hash: readRoute(), arrivals });
addEventListener("hashchange", () => {
  const earlier = arrivals;
  route.value = { hash: readRoute(), arrivals };
  if (arrivals > earlier) loadServerInfo().catch(notify);
});

const facts = signal<Record<GameName, Facts> | null>(null);

async function loadFacts() {
  try {
    // Cities are laid out by the widths of their names, so the typeface must be here first.
    const typeface = document.fonts.load(LABEL_FONT).catch(() => {});
    const [games] = await Promise.all([request<Record<GameName, Facts>>("games"), typeface, loadServerInfo()]);
    registerOtherGames(games);
    facts.value = games;
  } catch (problem) {
    notify(problem);
    setTimeout(loadFacts, 2000);
  }
}

function Routed({ facts }: { facts: Record<GameName, Facts> }) {
  const { hash, arrivals } = route.value;
  const [, link] = /^#\/link\/(.*)$/.exec(hash) ?? [];
  if (link !== undefined) return <LinkPage key={link} link={link} facts={facts} />;
  const [, kind, id, options] = /^#\/([a-z]+)\/([\w-]+)(?:\/([\w-]+))?$/.exec(hash) ?? [];
  if (id && kind === "online") return <OnlinePage key={id + arrivals} id={id} facts={facts} />;
  if (id && kind === "deck") return <DeckPage key={id + arrivals} id={id} facts={facts} />;
  const owner = allGames().find(({ hostPages }) => hostPages?.[hash]);
  const OwnPage = owner?.hostPages?.[hash];
  const isHostsOwn = OwnPage || kind === "editor" || kind === "position";
  if (isHostsOwn && !serverInfo.value.host) return <Missing problem={new Error(say.kept.hostOnly)} />;
  if (owner && OwnPage) return <OwnPage facts={facts[owner.name]} />;
  if (id && (kind === "editor" || kind === "correct" || kind === "position"))
    return <PositionPage key={hash} from={kind} source={id} options={options} facts={facts} />;
  return id && kind === "table" ? <TablePage key={id + arrivals} id={id} facts={facts} /> : <Home facts={facts} />;
}

function Page() {
  return (
    <>
      {facts.value && <Routed facts={facts.value} />}
      <Rules />
      <StoreNotice />
      <SiteStatus />
      <Notices />
    </>
  );
}

document.documentElement.lang = language;
loadFacts();
render(<Page />, document.body.appendChild(document.createElement("div")));
