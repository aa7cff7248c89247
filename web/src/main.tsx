import { signal } from "@preact/signals";
import { render } from "preact";
import { request } from "./api";
import { LABEL_FONT } from "./cards/geography";
import { DeckPage } from "./companion/DeckPage";
import { PositionPage } from "./editor/PositionPage";
import { Home } from "./home/Home";
import { keepKey, SERVER } from "./keys";
import { Rules } from "./learning/Rules";
import { OnlinePage } from "./online/OnlinePage";
import { learnReach } from "./online/reach";
import { SheetEditor } from "./sheets/SheetEditor";
import { TablePage } from "./table/TablePage";
import type { CardFacts, DiceFacts, Facts, GameName } from "./types";
import { Notices, notify } from "./ui/notices";
import { language } from "./words";

/** A link may bring a key, which is put away and taken out of the address and the history. */
function readRoute(): string {
  const [, host, page = ""] = /^#\/host\/([\w.-]+)(?:\/([\w/-]*))?$/.exec(location.hash) ?? [];
  const [, table, key] = /^#\/online\/([\w-]+)\/([\w.-]+)$/.exec(location.hash) ?? [];
  if (host || key) {
    keepKey(table ?? SERVER, host ?? key ?? null);
    history.replaceState(null, "", table ? `#/online/${table}` : `#/${page}`);
    arrivals++;
  }
  return location.hash;
}

let arrivals = 0;
const route = signal({ hash: readRoute(), arrivals });
addEventListener("hashchange", () => {
  const earlier = arrivals;
  route.value = { hash: readRoute(), arrivals };
  if (arrivals > earlier) learnReach().catch(notify);
});

const facts = signal<Record<GameName, Facts> | null>(null);

async function loadFacts() {
  try {
    // Cities are laid out by the widths of their names, so the typeface must be here first.
    const typeface = document.fonts.load(LABEL_FONT).catch(() => {});
    [facts.value] = await Promise.all([request<Record<GameName, Facts>>("games"), typeface, learnReach()]);
  } catch (problem) {
    notify(problem);
    setTimeout(loadFacts, 2000);
  }
}

function Routed({ facts }: { facts: Record<GameName, Facts> }) {
  const { hash, arrivals } = route.value;
  const [, kind, id] = /^#\/([a-z]+)\/([\w-]+)$/.exec(hash) ?? [];
  if (id && kind === "online") return <OnlinePage key={id + arrivals} id={id} facts={facts} />;
  if (hash === "#/sheet") return <SheetEditor facts={facts["rome-must-fall"] as DiceFacts} />;
  if (kind === "deck" && (id === "pandemic" || id === "fall-of-rome"))
    return <DeckPage key={id} game={id} facts={facts[id] as CardFacts} />;
  if (id && (kind === "editor" || kind === "correct" || kind === "position"))
    return <PositionPage key={hash} from={kind} source={id} facts={facts} />;
  return id && kind === "table" ? <TablePage key={id} id={id} facts={facts} /> : <Home facts={facts} />;
}

function Page() {
  return (
    <>
      {facts.value && <Routed facts={facts.value} />}
      <Rules />
      <Notices />
    </>
  );
}

document.documentElement.lang = language;
loadFacts();
render(<Page />, document.body.appendChild(document.createElement("div")));
