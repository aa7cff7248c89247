import { signal } from "@preact/signals";
import { render } from "preact";
import { request } from "./api";
import { LABEL_FONT } from "./cards/geography";
import { Home } from "./home/Home";
import { SheetEditor } from "./sheets/SheetEditor";
import { TablePage } from "./table/TablePage";
import type { DiceFacts, Facts, GameName } from "./types";
import { Notices, notify } from "./ui/notices";

const route = signal(location.hash);
addEventListener("hashchange", () => {
  route.value = location.hash;
});

const facts = signal<Record<GameName, Facts> | null>(null);

async function loadFacts() {
  try {
    // Cities are laid out by the widths of their names, so the typeface must be here first.
    const typeface = document.fonts.load(LABEL_FONT).catch(() => {});
    [facts.value] = await Promise.all([request<Record<GameName, Facts>>("games"), typeface]);
  } catch (problem) {
    notify(problem);
    setTimeout(loadFacts, 2000);
  }
}

function Routed({ facts }: { facts: Record<GameName, Facts> }) {
  if (route.value === "#/sheet") return <SheetEditor facts={facts["rome-must-fall"] as DiceFacts} />;
  const id = /^#\/table\/([\w-]+)$/.exec(route.value)?.[1];
  return id ? <TablePage key={id} id={id} facts={facts} /> : <Home facts={facts} />;
}

function Page() {
  return (
    <>
      {facts.value && <Routed facts={facts.value} />}
      <Notices />
    </>
  );
}

loadFacts();
render(<Page />, document.body.appendChild(document.createElement("div")));
