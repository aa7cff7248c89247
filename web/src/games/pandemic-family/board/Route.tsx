/** For the city that is chosen or pointed at: the way there and what it costs, or else the city's own links. */
import type { Signal } from "@preact/signals";
import { say } from "../../../words";
import type { LitCity } from "../chooser";
import { seatIndex, useGame } from "../context";
import { targetOf } from "./CityArt";
import { labelWidth, outline } from "./geography";

interface Props {
  aim: Signal<string | null>;
  lit: Map<string, LitCity>;
}

const CARD_WIDTH = 22;
const TAG_HEIGHT = 18;

function useJourney({ aim, lit }: Props) {
  const { selected } = useGame().chooser;
  const city = aim.value;
  if (selected && (selected.journey || !city)) return selected;
  if (!city) return null;
  const { options = [], cost, needsCard } = lit.get(city) ?? {};
  return { city, journey: options.find((option) => cost && option.cost === cost && (needsCard || !option.spends)) };
}

export function Route(props: Props) {
  const { session, geography, chooser, facts } = useGame();
  const { city, journey } = useJourney(props) ?? {};
  const start = session.board.value.seats[seatIndex(chooser.pawn)]?.city;
  if (!city) return null;
  if (!start || !journey) {
    const links = facts.cities[city]?.neighbours.flatMap((other) => geography.line(city, other)) ?? [];
    return <path class="near" d={outline(links)} />;
  }
  const stops = [...(journey.via ?? []), city];
  const way = outline(stops.flatMap((stop, step) => geography.line(stops[step - 1] ?? start, stop)));
  return (
    <g class={`route ${journey.spends ? "by-card" : ""}`}>
      <path class="casing" d={way} />
      <path d={way} />
    </g>
  );
}

/** It is in words and under the name, so that it neither looks like a piece nor hides one. */
export function Cost(props: Props) {
  const { geography } = useGame();
  const { city, journey } = useJourney(props) ?? {};
  if (!city) return null;
  const [{ x, y, above, below }, { extent }] = [geography.at(city), geography];
  const words = journey?.cost ? say.actionCount(journey.cost) : "";
  const card = journey?.spends ? CARD_WIDTH : 0;
  const half = (labelWidth(words) + card) / 2 + 7;
  const top = y + below + TAG_HEIGHT < extent.height ? y + below + 1 : y - above - TAG_HEIGHT;
  return (
    <>
      <rect class="aimed" {...targetOf(geography, city)} transform={`translate(${x} ${y})`} />
      {words && (
        <g class="cost" transform={`translate(${Math.min(Math.max(x, half), extent.width - half)} ${top})`}>
          <rect x={-half} width={2 * half} height={TAG_HEIGHT} rx="9" />
          <text x={-card / 2} y="13">
            {words}
          </text>
          {card > 0 && <path d={`M${half - 25} 9h6m-3-3v6m6-9h8.5v12h-8.5z`} />}
        </g>
      )}
    </>
  );
}
