/** The chosen hint on the map: an arrow for each journey, and each step's number where it happens. */
import type { Point } from "../../../ui/map/layout";
import { useGame } from "../context";

const CLEARANCE = 15;
const BADGE_PITCH = 17;

/** Bent to its left, so that the way back does not hide the way there. */
function arc(from: Point, to: Point): { path: string; middle: Point } {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const bend = Math.min(46, 12 + length / 8);
  const pull = { x: (from.x + to.x) / 2 + dy * bend, y: (from.y + to.y) / 2 - dx * bend };
  const near = ({ x, y }: Point) => {
    const part = CLEARANCE / Math.hypot(pull.x - x, pull.y - y);
    return `${x + (pull.x - x) * part} ${y + (pull.y - y) * part}`;
  };
  const middle = { x: (from.x + to.x) / 4 + pull.x / 2, y: (from.y + to.y) / 4 + pull.y / 2 };
  return { path: `M${near(from)}Q${pull.x} ${pull.y} ${near(to)}`, middle };
}

function Badge({ at, number }: { at: Point; number: number }) {
  return (
    <g class="hint-badge" transform={`translate(${at.x} ${at.y})`}>
      <circle r="9" />
      <text>{number}</text>
    </g>
  );
}

export function HintMarks() {
  const { hints, geography, session } = useGame();
  const marks = (hints.hint ?? session.analyser.hint ?? session.reviewer.hint)?.steps.flatMap((step, index) =>
    step.marks.map((mark) => ({ ...mark, number: index + 1 })),
  );
  if (!marks) return null;
  const arrows = marks.flatMap(({ origin, city, number }) =>
    origin ? geography.line(origin, city).map((ends) => ({ ...arc(...ends), number })) : [],
  );
  const deeds = marks.filter((mark) => !mark.origin);
  return (
    <g class="hint-marks">
      <marker id="hint-head" viewBox="0 0 10 10" refX="6" refY="5" markerWidth="3.6" markerHeight="3.6" orient="auto">
        <path d="M0 0L10 5L0 10L2.5 5Z" />
      </marker>
      {arrows.map(({ path }) => (
        <g key={path}>
          <path class="hint-halo" d={path} />
          <path class="hint-arrow" d={path} marker-end="url(#hint-head)" />
        </g>
      ))}
      {arrows.map(({ path, middle, number }) => (
        <Badge key={`${number} ${path}`} at={middle} number={number} />
      ))}
      {deeds.map(({ city, number }, index) => {
        const { x, y } = geography.at(city);
        const earlier = deeds.slice(0, index).filter((deed) => deed.city === city).length;
        return <Badge key={`${number} ${city}`} at={{ x: x + 19 + earlier * BADGE_PITCH, y: y + 3 }} number={number} />;
      })}
    </g>
  );
}
