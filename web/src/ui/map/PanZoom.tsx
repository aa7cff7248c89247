import { useSignal } from "@preact/signals";
import { Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { reducedMotion } from "../../browser/preferences";
import { say } from "../../words";
import { isDragging } from "../input";
import type { Point, Size, View } from "./layout";

/** The board's point at the middle of the screen, and pixels to a unit; 0 stands for whatever fits. */
interface Camera extends Point {
  scale: number;
}

const CLOSEST = 3;
const GLIDE_MS = 280;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

interface Props {
  /** Of the board, in its own units. */
  extent: Size;
  onResize: (pixels: Size) => void;
  follow?: Point;
  /** Drawn over the board, for the part of it that is in sight. */
  overlay?: (view: View) => ComponentChildren;
  backdrop: ComponentChildren;
  children: ComponentChildren;
}

/** The board, to be dragged, pinched and wheeled. When zoomed in, it keeps `follow` in sight. */
export function PanZoom({ extent, onResize, follow, overlay, backdrop, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSignal(extent);
  const wanted = useSignal<Camera>({ x: extent.width / 2, y: extent.height / 2, scale: 0 });
  const gesture = useRef({ fingers: new Map<number, Point>(), glide: 0 }).current;

  const fitting = () => Math.min(size.value.width / extent.width, size.value.height / extent.height);

  function camera(): Camera {
    const { width, height } = size.value;
    const scale = clamp(wanted.value.scale, fitting(), Math.max(CLOSEST, fitting()));
    const within = (value: number, seen: number, whole: number) =>
      seen >= whole ? whole / 2 : clamp(value, seen / 2, whole - seen / 2);
    return {
      x: within(wanted.value.x, width / scale, extent.width),
      y: within(wanted.value.y, height / scale, extent.height),
      scale,
    };
  }

  /** Zoom about a point of the screen (by default its middle), and shift by some pixels. */
  function move(factor: number, about?: Point, shift: Point = { x: 0, y: 0 }) {
    const box = frame.current?.getBoundingClientRect();
    if (!box) return;
    cancelAnimationFrame(gesture.glide);
    const { x, y, scale } = camera();
    const next = clamp(scale * factor, fitting(), CLOSEST);
    const dx = about ? about.x - box.left - box.width / 2 : 0;
    const dy = about ? about.y - box.top - box.height / 2 : 0;
    wanted.value = {
      x: x + dx / scale - (dx + shift.x) / next,
      y: y + dy / scale - (dy + shift.y) / next,
      scale: next > fitting() ? next : 0,
    };
  }

  function bringIntoView(point: Point) {
    const from = camera();
    const hidden = (offset: number, seen: number) => Math.abs(offset) * from.scale > seen / 2 - 110;
    if (!hidden(point.x - from.x, size.value.width) && !hidden(point.y - from.y, size.value.height)) return;
    const began = performance.now();
    const glide = () => {
      const part = reducedMotion.matches ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const eased = 1 - (1 - part) ** 3;
      wanted.value = {
        ...wanted.value,
        x: from.x + (point.x - from.x) * eased,
        y: from.y + (point.y - from.y) * eased,
      };
      if (part < 1) gesture.glide = requestAnimationFrame(glide);
    };
    cancelAnimationFrame(gesture.glide);
    glide();
  }

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => {
      size.value = { width: element.clientWidth || 1, height: element.clientHeight || 1 };
      onResize(size.value);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (follow) bringIntoView(follow);
  }, [follow]);

  function drag(event: PointerEvent) {
    const before = gesture.fingers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    gesture.fingers.set(event.pointerId, now);
    if (!isDragging(event)) return;
    frame.current?.setPointerCapture(event.pointerId);
    const other = [...gesture.fingers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (finger: Point) => (other ? Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y)) : 1);
    move(apart(now) / apart(before), other, other ? undefined : { x: now.x - before.x, y: now.y - before.y });
  }

  const lift = (event: PointerEvent) => gesture.fingers.delete(event.pointerId);
  const { x, y, scale } = camera();
  const [width, height] = [size.value.width / scale, size.value.height / scale];
  const viewBox = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
  return (
    <div
      ref={frame}
      class="pan-zoom"
      onPointerDown={(event) => {
        gesture.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      }}
      onPointerMove={drag}
      onPointerUp={lift}
      onPointerCancel={lift}
      onPointerLeave={lift}
      onWheel={(event) => {
        event.preventDefault();
        move(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
      }}
    >
      <svg class="board backdrop" aria-hidden="true" viewBox={viewBox}>
        {backdrop}
      </svg>
      {/* biome-ignore lint/a11y/useSemanticElements: an SVG cannot be a fieldset */}
      <svg class="board" role="group" aria-label={say.map} viewBox={viewBox}>
        {children}
        {overlay?.({ x: x - width / 2, y: y - height / 2, width, height, scale })}
      </svg>
      <div class={`zoom ${scale > fitting() ? "" : "fitted"}`} data-repeats>
        <button type="button" class="icon-button" aria-label={say.zoomIn} onClick={() => move(1.4)}>
          <Plus />
        </button>
        <button type="button" class="icon-button" aria-label={say.zoomOut} onClick={() => move(1 / 1.4)}>
          <Minus />
        </button>
      </div>
    </div>
  );
}
