/** Small pictures. Those that begin with "Drawn" go inside an SVG; the others stand alone. */
import type { ComponentChildren } from "preact";
import emblems from "../../generated/emblems.json";

const outlines: Record<string, string> = emblems;

export function Picture({ box, kind, children }: { box: number; kind: string; children: ComponentChildren }) {
  return (
    <svg class={kind} viewBox={`${-box / 2} ${-box / 2} ${box} ${box}`} aria-hidden="true">
      {children}
    </svg>
  );
}

export function DrawnEmblem({ of, size, x = 0, y = 0 }: { of: string; size: number; x?: number; y?: number }) {
  return (
    <path class="ink" d={outlines[of]} transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 512})`} />
  );
}

export function Emblem({ of }: { of: string }) {
  return (
    <Picture box={24} kind="emblem">
      <DrawnEmblem of={of} size={24} />
    </Picture>
  );
}

const TRIANGLE = "M0-5.4 5.4 4.4H-5.4z";
const DISC = "M0-4.8a4.8 4.8 0 0 1 0 9.6 4.8 4.8 0 0 1 0-9.6z";

/** Each colour has its own shape within a game, ten units across. */
const SHAPES: Record<string, string> = {
  blue: "M-4.4-4.4h8.8v8.8h-8.8z",
  black: "M0-5.4 5.4 0 0 5.4-5.4 0z",
  green: "M0-5.2 5.2-1.4 3.2 4.7h-6.4L-5.2-1.4z",
  yellow: TRIANGLE,
  orange: TRIANGLE,
  purple: "M0-5.6 1.8-2 5.7-1.4 2.9 1.4 3.5 5.3 0 3.5-3.5 5.3-2.9 1.4-5.7-1.4-1.8-2z",
  red: DISC,
  white: DISC,
};

export function DrawnShape({ colour, size, x = 0, y = 0 }: { colour: string; size: number; x?: number; y?: number }) {
  return <path class={`shape ${colour}`} d={SHAPES[colour]} transform={`translate(${x} ${y}) scale(${size / 10.8})`} />;
}

export function Shape({ colour }: { colour: string }) {
  return (
    <Picture box={12} kind="token">
      <DrawnShape colour={colour} size={10.8} />
    </Picture>
  );
}

/** Seen from a corner, 17 units wide and 18 high. Unless it is plain, it bears its colour's shape. */
export function DrawnCube({ colour, plain = false }: { colour: string; plain?: boolean }) {
  return (
    <g class={`block ${colour}`}>
      <path class="body" d="M0-9 8.5-4.5v9L0 9-8.5 4.5v-9z" />
      <path class="lit-face" d="M0-9 8.5-4.5 0 0-8.5-4.5z" />
      <path class="dark-face" d="M0 0 8.5-4.5v9L0 9z" />
      <path class="rim" d="M0-9 8.5-4.5v9L0 9-8.5 4.5v-9z" />
      {!plain && <path class="mark" d={SHAPES[colour]} transform="translate(0 0.4) scale(0.62)" />}
    </g>
  );
}

export function Cube({ colour }: { colour: string }) {
  return (
    <Picture box={20} kind="token cube-token">
      <DrawnCube colour={colour} />
    </Picture>
  );
}

const BURST = `M${Array.from({ length: 28 }, (_, corner) => {
  const [angle, radius] = [(corner * Math.PI) / 14, corner % 2 ? 0.78 : 1];
  return `${(Math.sin(angle) * radius).toFixed(3)} ${(Math.cos(angle) * radius).toFixed(3)}`;
}).join("L")}z`;

/** Behind a place that one more blow would burst. */
export const DrawnBurst = ({ radius, y }: { radius: number; y: number }) => (
  <path class="full" d={BURST} transform={`translate(0 ${y}) scale(${radius})`} />
);

/** 17 units wide and 27 high. */
export function DrawnPawn({ role, number }: { role: string; number: number }) {
  const body = "M-2.9-3.7a5.2 5.2 0 1 1 5.8 0C5.4-1 7 5 8 11.2q-8 3.8-16 0C-7 5-5.4-1-2.9-3.7z";
  return (
    <g class={`pawn ${role}`}>
      <path class="rim" d={body} />
      <path class="body" d={body} />
      <circle class="shine" cx="-1.7" cy="-9.6" r="1.5" />
      <text y="9.8">{number}</text>
    </g>
  );
}

export function Pawn(pawn: { role: string; number: number }) {
  return (
    <Picture box={29} kind="pawn-token">
      <DrawnPawn {...pawn} />
    </Picture>
  );
}

export function DrawnShield({ children }: { children?: ComponentChildren }) {
  return (
    <g class="shield">
      <path d="M-7.5-8.5Q0-11 7.5-8.5v17Q0 11-7.5 8.5z" />
      {children === undefined ? <path class="boss" d="M0-6v12M-4 0h8" /> : <text y="4.3">{children}</text>}
    </g>
  );
}

export function Shield() {
  return (
    <Picture box={22} kind="token">
      <DrawnShield />
    </Picture>
  );
}

const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

export function Die({ colour, value }: { colour: string; value: number }) {
  return (
    <Picture box={40} kind={`die ${colour}-die`}>
      <rect class="edge" x="-19" y="-17" width="38" height="37" rx="8" />
      <rect x="-19" y="-19" width="38" height="36" rx="8" />
      {[...(PIPS[value - 1] ?? "")].map(Number).map((spot) => (
        <circle key={spot} cx={((spot % 3) - 1) * 9.5} cy={(Math.floor(spot / 3) - 1) * 9 - 1} r="3.5" />
      ))}
    </Picture>
  );
}

const FACES: Record<string, string[]> = {
  legion: ["recruit"],
  barbarian: ["barbarian"],
  both: ["barbarian", "recruit"],
  rout: ["barbarian", "barbarian", "recruit"],
  special: ["special"],
};
const FACE_SPOTS = [
  [[0, -1, 26]],
  [
    [-7, -7, 18],
    [7, 6, 18],
  ],
  [
    [-8, -8, 16],
    [8, -8, 16],
    [0, 8, 16],
  ],
] as const;

export function BattleDie({ face }: { face: string }) {
  const marks = FACES[face] ?? [];
  return (
    <Picture box={40} kind="die battle-die">
      <rect class="edge" x="-19" y="-17" width="38" height="37" rx="8" />
      <rect x="-19" y="-19" width="38" height="36" rx="8" />
      {FACE_SPOTS[marks.length - 1]?.map(([x, y, size], spot) => (
        <g key={spot} class={marks[spot]}>
          <DrawnEmblem of={marks[spot] ?? ""} size={size} x={x} y={y} />
        </g>
      ))}
    </Picture>
  );
}
