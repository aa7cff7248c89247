/**
 * The one gate for every tap and click. It lets a gesture through only to what the player can have meant:
 *
 * - what was under the pointer when it went down, and had been there long enough to be seen;
 * - not as the second half of a double tap, unless that control is marked `data-repeats`;
 * - not if the gesture has already done something else: dragged, pinched, dismissed or skipped.
 *
 * A click from the keyboard or a screen reader comes with no gesture, and always passes.
 */

/** Within this time and distance of a tap, another is its second half. What changes this soon, the tap asked for. */
const DOUBLE_MS = 450;
const DOUBLE_PIXELS = 30;
/** A control marked `data-repeats="slowly"` takes taps that are at least this far apart. */
const SEPARATE_MS = 180;
/** Nobody can react to something new in less. */
const SEEN_MS = 300;
const DRAG_PIXELS = { mouse: 5, finger: 10 };

const FIELDS = "input, label, select, summary, textarea";
const BUTTONS = `button, a, ${FIELDS}`;
const CONTROLS = `${BUTTONS}, [data-city]`;
/** What stops the game or talks to the table. It is harmless and may be urgent, so it works at any moment. */
const URGENT = "[data-keeps-pace]";

interface Gesture {
  x: number;
  y: number;
  /** When it began; and once it has counted, when it ended. */
  at: number;
  control: Element | null;
  skip?: () => void;
  spent: boolean;
}

let current: Gesture | null = null;
let previous: Gesture | null = null;
let byFinger = false;
let skipper: () => (() => void) | undefined = () => undefined;

/** Whether the player last used a finger or a pen, which cannot hover to read. */
export const isTouch = () => byFinger;

/** The gesture under way has done its one thing, and will press nothing. */
export function spendGesture() {
  if (current) current.spent = true;
}

/** Whether the gesture under way has become a drag, which spends it. */
export function isDragging(event: PointerEvent): boolean {
  if (current && distance(current, event) > DRAG_PIXELS[byFinger ? "finger" : "mouse"]) current.spent = true;
  return current?.spent ?? false;
}

/** While `find` gives a way to skip, a tap on anything but a button does that alone. Returns how to stop. */
export function skipByTap(find: typeof skipper): () => void {
  skipper = find;
  return () => {
    if (skipper === find) skipper = () => undefined;
  };
}

const distance = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);
const controlOf = (node: Node) => (node instanceof Element ? node : node.parentElement)?.closest(CONTROLS) ?? null;

/** When each node appeared, and when each control last changed what it says. */
const changes = new WeakMap<Node, number>();

new MutationObserver((records) => {
  const now = performance.now();
  for (const { target, addedNodes } of records) {
    for (const node of [controlOf(target), ...addedNodes]) if (node) changes.set(node, now);
  }
}).observe(document, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["disabled", "aria-disabled", "aria-label", "data-action", "data-choice", "data-move"],
});

const changedAt = (node: Node | null): number =>
  node ? Math.max(changes.get(node) ?? -Infinity, changedAt(node.parentNode)) : -Infinity;

const isNear = (gesture: Gesture) => previous !== null && distance(previous, gesture) < DOUBLE_PIXELS;

function isSecondHalf(gesture: Gesture): boolean {
  if (!previous || !isNear(gesture) || gesture.at - previous.at > DOUBLE_MS) return false;
  const { control } = gesture;
  if (!control || control !== previous.control) return true;
  const repeats = control.closest("[data-repeats]")?.getAttribute("data-repeats");
  return repeats === "slowly" ? gesture.at - previous.at < SEPARATE_MS : !repeats && !control.matches(FIELDS);
}

/** What the last tap brought up elsewhere was expected, so a quick player is not held up by it. */
function isUnseen(gesture: Gesture, control: Element | null): boolean {
  if (gesture.control && gesture.control !== control) return true;
  if (!control || control.closest(URGENT)) return false;
  const changed = changedAt(control);
  if (!previous) return changed > gesture.at;
  const isRepeat = control === previous.control && control.closest("[data-repeats]");
  const expected = changed - previous.at <= DOUBLE_MS && (isRepeat || !isNear(gesture));
  return !expected && changed > gesture.at - SEEN_MS;
}

function begin(event: PointerEvent) {
  if (!event.isPrimary) return spendGesture();
  const target = event.target as Element;
  const skip = target.closest(`${BUTTONS}, ${URGENT}, dialog`) ? undefined : skipper();
  byFinger = event.pointerType !== "mouse";
  current = { x: event.x, y: event.y, at: performance.now(), control: controlOf(target), skip, spent: false };
}

function stop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function judge(click: MouseEvent) {
  const gesture = current;
  if (!gesture || !click.detail) return;
  current = null;
  if (isSecondHalf(gesture)) return stop(click);
  if (!gesture.spent && !gesture.skip && isUnseen(gesture, controlOf(click.target as Node))) return stop(click);
  previous = { ...gesture, at: performance.now() };
  if (gesture.spent || gesture.skip) stop(click);
  if (!gesture.spent) gesture.skip?.();
}

/** A key that is held down would press whatever takes the focus next. */
function press(event: KeyboardEvent) {
  byFinger = false;
  if (event.repeat && event.key === "Enter" && !(event.target as Element).closest("[data-repeats=true]")) stop(event);
}

addEventListener("pointerdown", begin, true);
addEventListener("click", judge, true);
addEventListener("keydown", press, true);
