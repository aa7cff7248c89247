import { type Signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { PanZoom } from "../map/PanZoom";
import { Terrain } from "../map/Terrain";
import { Pins } from "../online/Talk";
import type { News } from "../types";
import { DrawnShape } from "../ui/art";
import { City } from "./City";
import { Pawns, place } from "./CityArt";
import type { LitCity } from "./chooser";
import { seatIndex, useGame } from "./context";
import { outline } from "./geography";
import { HintMarks } from "./HintMarks";
import { Links } from "./Links";

const RINGS: Record<string, string> = {
  overflowed: "blast",
  defended: "clash",
  ambushed: "clash",
  "turned-away": "blast",
  "card-turned": "aim",
  "bottom-turned": "aim",
  "spared-by-role": "ward",
  "spared-by-eradication": "ward",
};

/** For the city under the pointer: the way that a click would take, or else its own links. */
function Route({ aim, lit }: { aim: Signal<string | null>; lit: Map<string, LitCity> }) {
  const { session, geography, chooser, facts } = useGame();
  const [end, start] = [aim.value, session.board.value.seats[seatIndex(chooser.pawn)]?.city];
  if (!end) return null;
  const target = lit.get(end);
  const walk = target?.options.find((option) => option.cost === target.cost && !option.spends);
  if (!start || !walk?.cost) {
    return (
      <path
        class="near"
        d={facts.cities[end]?.neighbours.map((other) => outline(geography.line(end, other))).join("")}
      />
    );
  }
  const stops = [...(walk.via ?? []), end];
  return (
    <path
      class="route"
      d={stops.map((stop, step) => outline(geography.line(stops[step - 1] ?? start, stop))).join("")}
    />
  );
}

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
        <DrawnShape colour={news.colour} size={17} />
      </g>
    </g>
  );
}

export function BoardMap() {
  const { session, facts, geography, chooser, names, adviser, odds } = useGame();
  const backdrop = useMemo(
    () => (
      <>
        <Terrain region={geography.region} />
        <Links />
      </>
    ),
    [],
  );
  const aim = useSignal<string | null>(null);
  const takeAim = (city: string | null) => {
    aim.value = city;
  };
  const lit = adviser.open.value && !chooser.canCancel ? new Map<string, LitCity>() : chooser.litCities();
  const now = session.now.value;
  const scene = now && (now.city ?? (now.kind.endsWith("-turned") ? names.suit(now.card ?? "")?.city : undefined));
  const pawn = session.board.value.seats[seatIndex(chooser.pawn)]?.city;
  const targets = [...lit].filter(([, each]) => each.cost === undefined).map(([city]) => city);
  const resting = pawn && (!targets.length || targets.includes(pawn)) ? pawn : targets[0];
  const followed = session.blocked.value
    ? scene
    : (session.line?.ping.value?.city ??
      (adviser.hint ?? session.reviewer.hint)?.steps.flatMap((step) => step.marks)[0]?.city ??
      session.scene.value.lesson?.moves[0]?.city ??
      resting);
  return (
    <PanZoom follow={followed ? geography.at(followed) : undefined} backdrop={backdrop}>
      <Route aim={aim} lit={lit} />
      {Object.keys(facts.cities).map((id) => (
        <City key={id} id={id} lit={lit.get(id)} onAim={takeAim} />
      ))}
      <g class="overlay">
        <Pawns
          seats={session.board.value.seats}
          moving={session.board.value.turn ? seatIndex(chooser.pawn) : undefined}
          tagged={odds.value?.cities}
        />
        <HintMarks />
        {session.line && <Pins line={session.line} />}
        {now && scene && <Effect key={session.log.value.length} news={now} city={scene} />}
      </g>
    </PanZoom>
  );
}
