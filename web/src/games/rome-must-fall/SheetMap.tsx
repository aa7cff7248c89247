/** The tribes' paths toward Rome. A sheet without coordinates borrows the course of the built-in paths. */
import { useMemo } from "preact/hooks";
import type { DiceBoard, DiceFacts, TrackerState } from "../../api/types";
import { DrawnBurst, DrawnEmblem } from "../../ui/art";
import { spreadOut } from "../../ui/map/layout";
import { mediterranean } from "../../ui/map/projections";
import { Terrain } from "../../ui/map/Terrain";
import { Explanation, tip } from "../../ui/notices";
import { say } from "../../words";
import { dangerOf, emblemOf, meaningOf } from "./marks";

const VIEW = { x: 160, y: 70, width: 660, height: 560 };
const RADIUS = 14;
const LONGEST_LABEL = 14;

/** A kana or kanji is as wide as two letters. */
const columns = (label: string) => label.replace(/[\u3000-\u9fff]/g, "mm").length;

function coordinates({ marks }: TrackerState, usual: [number, number][], place: number): [number, number] {
  const { lat, lon } = marks[place] ?? {};
  if (lat !== undefined && lon !== undefined) return [lat, lon];
  const along = (marks.length > 1 ? place / (marks.length - 1) : 0) * (usual.length - 1);
  const [from = [0, 0], to = from] = usual.slice(Math.floor(along));
  return [from[0] + (to[0] - from[0]) * (along % 1), from[1] + (to[1] - from[1]) * (along % 1)];
}

function layOut(trackers: TrackerState[], facts: DiceFacts) {
  const circles = trackers
    .filter((tracker) => !tracker.raider)
    .flatMap((tracker) =>
      tracker.marks.map((mark, place) => {
        const [x, y] = mediterranean(...coordinates(tracker, facts.usual_places[tracker.id] ?? [], place));
        const label = (mark.name ?? "").slice(0, LONGEST_LABEL);
        // Every path may end in the one Rome.
        const site = mark.icon === "rome" && place === tracker.marks.length - 1 ? "rome" : `${tracker.id} ${place}`;
        const room = { halfWidth: Math.max(26, columns(label) * 4.2 + 4), above: 22, below: 34 };
        return { site, tracker: tracker.id, place, mark, label, x: x - VIEW.x, y: y - VIEW.y, ...room };
      }),
    );
  const sites = spreadOut(
    circles.filter((circle, index) => circles.findIndex(({ site }) => site === circle.site) === index),
    VIEW.width,
    VIEW.height,
  );
  return circles.map((circle) => {
    const { x, y, tracker } = sites.find(({ site }) => site === circle.site) ?? circle;
    return { ...circle, x: x + VIEW.x, y: y + VIEW.y, drawn: tracker === circle.tracker };
  });
}

export function SheetMap({ board, facts }: { board: DiceBoard; facts: DiceFacts }) {
  const circles = useMemo(() => layOut(board.trackers, facts), []);
  const isLost = ({ tracker, place }: { tracker: string; place: number }) => place < (board.lost[tracker] ?? 0);
  const inDanger = new Set(board.trackers.filter((tracker) => dangerOf(tracker, board, facts)).map(({ id }) => id));
  const isNext = ({ tracker, place }: { tracker: string; place: number }) => place === (board.lost[tracker] ?? 0);
  return (
    <svg class="board" role="img" aria-label={say.map} viewBox={`${VIEW.x} ${VIEW.y} ${VIEW.width} ${VIEW.height}`}>
      <Terrain region="mediterranean" />
      {circles.map((circle, index) => {
        const before = circles[index - 1];
        const line = before && `M${before.x} ${before.y}L${circle.x} ${circle.y}`;
        return (
          circle.place > 0 && (
            <path key={index} class={`advance ${circle.tracker} ${isLost(circle) ? "taken" : ""}`} d={line} />
          )
        );
      })}
      {circles
        .filter((circle) => circle.drawn)
        .map((circle) => {
          const taker = circles.find((each) => each.site === circle.site && isLost(each));
          const emblem = emblemOf(circle.mark) ?? (circle.place === 0 && circle.tracker);
          const radius = circle.site === "rome" ? RADIUS + 6 : RADIUS;
          const burning = circles.some(
            (each) => each.site === circle.site && isNext(each) && inDanger.has(each.tracker),
          );
          const owner = taker?.tracker ?? (circle.site === "rome" ? "eternal" : circle.tracker);
          return (
            <g
              key={circle.site}
              class={`province ${owner} ${circle.mark.icon ?? ""} ${taker ? "taken" : ""}`}
              transform={`translate(${circle.x} ${circle.y})`}
              {...tip(
                <Explanation
                  title={circle.mark.name}
                  lines={[meaningOf(circle.mark, facts), taker && say.sheet.marked]}
                />,
              )}
            >
              {burning && <DrawnBurst radius={radius + 11} y={0} />}
              <circle r={radius} />
              {emblem && <DrawnEmblem of={emblem} size={radius * 1.35} />}
              {taker && (
                <path
                  class="cross"
                  d={`M${-radius} ${-radius}L${radius} ${radius}M${radius} ${-radius}L${-radius} ${radius}`}
                />
              )}
              <text class="label" y={radius + 15}>
                {circle.label}
              </text>
            </g>
          );
        })}
    </svg>
  );
}
