import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { News } from "../../../api/types";
import { DrawnCube } from "../../../ui/art";
import { PanZoom } from "../../../ui/map/PanZoom";
import type { LitCity } from "../chooser";
import { seatIndex, useGame } from "../context";
import { Pins } from "../online/Talk";
import { Backdrop } from "./Backdrop";
import { City } from "./City";
import { Pawns, place } from "./CityArt";
import { outline } from "./geography";
import { HintMarks } from "./HintMarks";
import { OffScreenMarkers } from "./OffScreenMarkers";
import { Cost, Route } from "./Route";

const RINGS: Record<string, string> = {
  overflowed: "blast",
  defended: "clash",
  ambushed: "clash",
  "turned-away": "blast",
  "card-turned": "aim",
  "bottom-turned": "aim",
  contained: "ward",
  "spared-by-role": "ward",
  "spared-by-eradication": "ward",
};

function Effect({ news, city }: { news: News; city: string }) {
  const { geography } = useGame();
  const ring = RINGS[news.kind];
  if (ring) {
    return (
      <g style={{ transform: place(geography.at(city)) }}>
        <circle class={`ring ${ring}`} r="30" />
      </g>
    );
  }
  if (news.kind !== "spilled" && news.kind !== "fell-back") return null;
  const pieces = geography.line(news.origin, city);
  const [from, to] = pieces.at(-1) ?? [];
  return (
    <g class={`${news.kind} ${news.colour}`}>
      <path class="trail" d={outline(pieces)} />
      <g class="traveller" style={from && to && { "--from": place(from), "--to": place(to) }}>
        <DrawnCube colour={news.colour} />
      </g>
    </g>
  );
}

export function BoardMap() {
  const { session, facts, geography, chooser, names, hints } = useGame();
  const backdrop = useMemo(() => <Backdrop />, []);
  const aim = useSignal<string | null>(null);
  const takeAim = (city: string | null) => {
    aim.value = city;
  };
  const lit = hints.open.value && !chooser.canCancel ? new Map<string, LitCity>() : chooser.litCities();
  const now = session.now.value;
  const scene = now && (now.city ?? (now.kind.endsWith("-turned") ? names.suit(now.card ?? "")?.city : undefined));
  const pawn = session.board.value.seats[seatIndex(chooser.pawn)]?.city;
  const targets = [...lit].filter(([, each]) => each.cost === undefined).map(([city]) => city);
  const resting = pawn && (!targets.length || targets.includes(pawn)) ? pawn : targets[0];
  const followed = session.blocked.value
    ? scene
    : (session.connection?.ping.value?.city ??
      (hints.hint ?? session.analyser.hint ?? session.reviewer.hint)?.steps.flatMap((step) => step.marks)[0]?.city ??
      session.scene.value.lesson?.moves[0]?.city ??
      resting);
  const pieces = { ...session.board.value, moving: session.board.value.turn ? seatIndex(chooser.pawn) : undefined };
  return (
    <PanZoom
      extent={geography.extent}
      onResize={geography.fit}
      overlay={(view) => <OffScreenMarkers view={view} pieces={pieces} />}
      follow={followed ? geography.at(followed) : undefined}
      backdrop={backdrop}
    >
      <Route aim={aim} lit={lit} />
      {Object.keys(facts.cities).map((id) => (
        <City key={id} id={id} pieces={pieces} lit={lit.get(id)} onAim={takeAim} />
      ))}
      <g class="overlay">
        <Pawns pieces={pieces} />
        <Cost aim={aim} lit={lit} />
        <HintMarks />
        {session.connection && <Pins connection={session.connection} />}
        {now && scene && <Effect key={session.log.value.length} news={now} city={scene} />}
      </g>
    </PanZoom>
  );
}
