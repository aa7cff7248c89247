/** One tracker of a sheet, as a form. */
import { ArrowDown, ArrowUp, Plus, X } from "lucide-preact";
import type { DiceFacts, Mark, SheetTracker } from "../../../api/types";
import { Emblem } from "../../../ui/art";
import { say } from "../../../words";
import { emblemOf } from "../marks";

interface Props {
  tracker: SheetTracker;
  facts: DiceFacts;
  onChange: (tracker: SheetTracker) => void;
  /** Each is missing at its end of the order. */
  onEarlier?: () => void;
  onLater?: () => void;
}

function iconName(icon: string, { words }: DiceFacts): string {
  const tribe = words.name[icon.replace("+1", "")] ?? icon;
  return icon.endsWith("+1") ? `${tribe} +1` : (say.editor.icon[icon] ?? tribe);
}

function Timeline({ tracker, facts, onChange }: Props) {
  function type(turn: number, input: HTMLInputElement, typed: string | null) {
    const digit = (typed ?? input.value).normalize("NFKC").match(/\d/)?.[0];
    if (typed && !digit) {
      input.value = String(tracker.timeline[turn] ?? "");
      return;
    }
    input.value = digit ?? "";
    onChange({
      ...tracker,
      timeline: tracker.timeline.map((old, at) => (at === turn ? (digit ? +digit : null) : old)),
    });
    if (digit) input.parentElement?.nextElementSibling?.querySelector("input")?.focus();
  }
  return (
    <div class="timeline-fields">
      {tracker.timeline.map((value, turn) => (
        <label key={turn}>
          <small aria-hidden="true">{say.editor.year(turn + 1)}</small>
          <input
            inputMode="numeric"
            autocomplete="off"
            aria-label={say.editor.strength(facts.words.name[tracker.id] ?? "", turn + 1)}
            aria-invalid={value === null}
            value={value ?? ""}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => type(turn, event.currentTarget, (event as InputEvent).data)}
          />
        </label>
      ))}
    </div>
  );
}

export function TrackerFields(props: Props) {
  const { tracker, facts, onChange, onEarlier, onLater } = props;
  const name = facts.words.name[tracker.id] ?? "";
  const marks: Mark[] = tracker.path ?? tracker.raids?.map((icon) => ({ icon })) ?? [];
  const setMarks = (changed: Mark[]) =>
    onChange(tracker.path ? { ...tracker, path: changed } : { ...tracker, raids: changed.map((mark) => mark.icon) });
  const setMark = (place: number, mark: Mark) => setMarks(marks.map((old, at) => (at === place ? mark : old)));
  const words = tracker.path ? say.editor.circle : say.editor.box;
  // Roma ends a path, so a new circle goes before it.
  const end = marks.length - Number(marks.at(-1)?.icon === "rome");
  const moves = [
    [ArrowUp, say.editor.earlier(name), onEarlier],
    [ArrowDown, say.editor.later(name), onLater],
  ] as const;
  return (
    <li class={`tracker-fields ${tracker.id}`} data-tracker={tracker.id}>
      <header>
        <h2>
          <Emblem of={tracker.id} /> {name}
        </h2>
        {moves.map(([Icon, label, move]) => (
          <button key={label} type="button" class="icon-button" aria-label={label} disabled={!move} onClick={move}>
            <Icon />
          </button>
        ))}
      </header>
      <Timeline {...props} />
      <ol class={`mark-fields ${tracker.path ? "" : "boxes-of-raid"}`}>
        {marks.map((mark, place) => (
          <li key={place}>
            <i class={mark.icon ?? ""} aria-hidden="true">
              {mark.icon ? <Emblem of={emblemOf(mark) ?? ""} /> : place + 1}
            </i>
            {tracker.path && (
              <input
                maxLength={80}
                autocomplete="off"
                aria-label={say.editor.placeOf(words.nth(name, place + 1))}
                placeholder={say.editor.place}
                value={mark.name ?? ""}
                // Another name is another place, so its coordinates go.
                onInput={(event) => setMark(place, { icon: mark.icon, name: event.currentTarget.value })}
              />
            )}
            <select
              aria-label={say.editor.iconOf(words.nth(name, place + 1))}
              value={mark.icon ?? ""}
              onChange={(event) => setMark(place, { ...mark, icon: event.currentTarget.value || null })}
            >
              <option value="">{say.editor.noIcon}</option>
              {(tracker.path ? facts.path_icons : facts.raid_icons).map((icon) => (
                <option key={icon} value={icon}>
                  {iconName(icon, facts)}
                </option>
              ))}
            </select>
            <button
              type="button"
              class="icon-button"
              aria-label={say.editor.remove(words.nth(name, place + 1))}
              disabled={marks.length === 1}
              onClick={() => setMarks(marks.filter((_, at) => at !== place))}
            >
              <X />
            </button>
          </li>
        ))}
      </ol>
      {marks.length < facts.longest_track && (
        <button
          type="button"
          class="button"
          onClick={() => setMarks([...marks.slice(0, end), { icon: null }, ...marks.slice(end)])}
        >
          <Plus /> {words.add}
        </button>
      )}
    </li>
  );
}
