/** Naming a card that came up: one tap if few can have, else its colour and then the card, or a few letters. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { useAtlas } from "../cards/atlas";
import { Chip } from "../cards/Card";
import { Emblem, Shape } from "../ui/art";
import { folded, percent, say } from "../words";

const MOST_AT_ONCE = 12;
const EVENTS = "events";

interface Props {
  /** Those that can have come up, with their chances where those are known. */
  possible: Map<string, number | undefined>;
  /** The rest can be named too, so that the refusal says why not. */
  all: string[];
  onPick: (card: string) => void;
}

export function CardPicker({ possible, all, onPick }: Props) {
  const { facts, names } = useAtlas();
  const [group, typed] = [useSignal<string | null>(null), useSignal("")];
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (matchMedia("(hover: hover)").matches && !document.querySelector("dialog")) box.current?.focus();
  }, []);

  const groupOf = (card: string) => names.suit(card)?.colour ?? (facts.events.includes(card) ? EVENTS : card);
  const odds = (card: string) => (possible.has(card) ? (possible.get(card) ?? 0) : -1);
  const ranked = all.toSorted((a, b) => odds(b) - odds(a) || names.of(a).localeCompare(names.of(b)));
  const letters = folded(typed.value);
  const fits = (from: (name: string) => string[]) =>
    ranked.filter((card) => [card, names.card(card)].flatMap(from).some((name) => folded(name).startsWith(letters)));
  const few = possible.size <= MOST_AT_ONCE;
  const shown = letters
    ? [...new Set([...fits((name) => [name]), ...fits((name) => name.split(/[- ]/))])]
        .toSorted((a, b) => Number(possible.has(b)) - Number(possible.has(a)))
        .slice(0, MOST_AT_ONCE)
    : ranked.filter((card) =>
        group.value ? groupOf(card) === group.value : possible.has(card) && (few || groupOf(card) === card),
      );
  const differ = new Set(possible.values()).size > 1;

  function pick(card?: string) {
    if (!card) return;
    [group.value, typed.value] = [null, ""];
    onPick(card);
  }
  const submit = (event: Event) => {
    event.preventDefault();
    if (letters) pick(shown[0]);
  };
  return (
    <div class="picker">
      <form class="groups" onSubmit={submit}>
        {[...facts.colours, ...(all.some((card) => groupOf(card) === EVENTS) ? [EVENTS] : [])].map((each) => (
          <button
            key={each}
            type="button"
            class="button"
            data-group={each}
            aria-label={say.colour[each] ?? say.event}
            aria-pressed={group.value === each}
            onClick={() => {
              [group.value, typed.value] = [group.value === each ? null : each, ""];
            }}
          >
            {each === EVENTS ? <Emblem of="laurel" /> : <Shape colour={each} />}
          </button>
        ))}
        <input
          ref={box}
          value={typed.value}
          maxLength={40}
          autocomplete="off"
          autocapitalize="off"
          aria-label={say.companion.letters}
          placeholder={say.companion.letters}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
      </form>
      <div class="picks">
        {shown.map((card) => (
          <button
            key={card}
            type="button"
            class={possible.has(card) ? "" : "impossible"}
            data-pick={card}
            onClick={() => pick(card)}
          >
            <Chip card={card} />
            {differ && groupOf(card) === card && possible.has(card) && <small>{percent(odds(card))}</small>}
          </button>
        ))}
      </div>
    </div>
  );
}
