/** The lines between cities, and in Fall of Rome the migration paths and the camps that they start from. */

import { DrawnEmblem, DrawnShape } from "../../../ui/art";
import type { Point } from "../../../ui/map/layout";
import { say } from "../../../words";
import { type Display, useDisplay } from "../display";
import { outline } from "./geography";

const LANE = 3.6;
const EMBLEMS: Record<string, string> = {
  orange: "franks",
  black: "vandals",
  green: "huns",
  white: "visigoths",
  blue: "ostrogoths",
};

const pair = (a: string, b: string) => [a, b].sort().join(" ");

/** For each pair of places, the tribes that migrate along it, and which way. */
function lanesOf({ facts }: Display) {
  const lanes = new Map<string, Map<string, [string, string]>>();
  for (const [tribe, paths] of Object.entries(facts.paths ?? {})) {
    for (const path of paths) {
      path.forEach((city, step) => {
        const before = path[step - 1] ?? tribe;
        lanes.set(pair(before, city), (lanes.get(pair(before, city)) ?? new Map()).set(tribe, [before, city]));
      });
    }
  }
  return lanes;
}

function Lane({
  tribe,
  from,
  to,
  shift,
  along,
}: {
  tribe: string;
  from: Point;
  to: Point;
  shift: number;
  along: number;
}) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const line = `M0 0H${length}`;
  return (
    <g class={`lane ${tribe}`} transform={`translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${shift})`}>
      <path class="casing" d={line} />
      <path class="road" d={line} />
      <path class="arrow" d={`M${length * along + (length > 80 ? 6 : 0)} -3l6.5 3-6.5 3z`} />
      {length > 80 && (
        <g transform={`translate(${length * along} 0) rotate(${-angle})`}>
          <DrawnShape colour={tribe} size={5.5} />
        </g>
      )}
    </g>
  );
}

function Wrap({ from, to }: { from: string; to: string }) {
  const { geography, names } = useDisplay();
  const [[, edge] = []] = geography.line(from, to);
  if (!edge) return null;
  const inward = edge.x ? -1 : 1;
  return (
    <g class="wrap" transform={`translate(${edge.x} ${edge.y})`}>
      <path d={`M${inward * 9} -5L0 0L${inward * 9} 5z`} />
      {!geography.compact && (
        <text x={inward * 3} y={geography.at(from).y < edge.y ? 16 : -8} text-anchor={inward > 0 ? "start" : "end"}>
          {names.of(to)}
        </text>
      )}
    </g>
  );
}

export function Links() {
  const game = useDisplay();
  const { facts, geography, names } = game;
  const lanes = lanesOf(game);
  const links = Object.entries(facts.cities).flatMap(([city, { neighbours, colours }]) =>
    neighbours
      .filter((other) => city < other && !lanes.has(pair(city, other)))
      .map((other) => {
        const line = geography.line(city, other);
        const inland = !facts.paths && colours[0] === facts.cities[other]?.colours[0];
        return { line, kind: line.length > 1 ? "wrapping" : inland ? `inland ${colours[0]}` : "" };
      }),
  );
  return (
    <g class="links">
      {[...new Set(links.map(({ kind }) => kind))].map((kind) => (
        <path
          key={kind}
          class={`link ${kind}`}
          d={outline(links.flatMap((link) => (link.kind === kind ? link.line : [])))}
        />
      ))}
      {facts.wrapping?.flatMap(([a, b]) => [
        <Wrap key={a + b} from={a} to={b} />,
        <Wrap key={b + a} from={b} to={a} />,
      ])}
      {[...lanes].flatMap(([key, tribes]) =>
        [...tribes].map(([tribe, [from, to]], lane) => {
          const offset = (lane - (tribes.size - 1) / 2) * (from < to ? 1 : -1);
          return (
            <Lane
              key={key + tribe}
              tribe={tribe}
              from={geography.at(from)}
              to={geography.at(to)}
              shift={offset * LANE}
              along={0.48 + offset * 0.2}
            />
          );
        }),
      )}
      {Object.keys(facts.paths ?? {}).map((tribe) => (
        <g
          key={tribe}
          class={`camp ${tribe}`}
          transform={`translate(${geography.at(tribe).x} ${geography.at(tribe).y - (geography.compact ? 6 : 0)}) scale(${geography.compact ? 0.72 : 0.9})`}
        >
          <circle r="18" />
          <DrawnEmblem of={EMBLEMS[tribe] ?? ""} size={24} />
          <DrawnShape colour={tribe} size={9} x={14} y={-13} />
          <text class="label" y="32">
            {say.shortTribe[tribe] ?? names.colour(tribe)}
          </text>
        </g>
      ))}
    </g>
  );
}
