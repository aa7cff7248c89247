/** Naming a card that came up: one tap, or a few letters. Where many can have, each keeps its place by colour. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Emblem, Shape } from "../../../ui/art";
import { folded, percent, say } from "../../../words";
import { useDisplay } from "../display";
import { breakable } from "../panels/Card";

const MOST_AT_ONCE = 12;
/** More than these would push the cities off a phone's screen, so they are a tap further. */
const MOST_EVENTS = 5;

interface Props {
  /** Those that can have come up, with their chances where those are known. */
  possible: Map<string, number | undefined>;
  /** The rest can be named too, so that the refusal says why not. */
  all: string[];
  onPick: (card: string) => void;
}

export function CardPicker({ possible, all, onPick }: Props) {
  const { facts, names, spec } = useDisplay();
  const [opened, typed] = [useSignal<"all" | "events" | null>(null), useSignal("")];
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (matchMedia("(hover: hover)").matches && !document.querySelector("dialog")) box.current?.focus();
  }, []);

  const title = (card: string) => names.of(names.suit(card)?.city ?? card);
  const odds = (card: string) => (possible.has(card) ? (possible.get(card) ?? 0) : -1);
  const byName = all.toSorted((a, b) => title(a).localeCompare(title(b)));
  const ranked = byName.toSorted((a, b) => odds(b) - odds(a));
  const letters = folded(typed.value);
  const fits = (from: (name: string) => string[]) =>
    ranked.filter((card) => [card, names.card(card)].flatMap(from).some((name) => folded(name).startsWith(letters)));
  // While most cards can come up, the rest are only struck through, so that none changes its place.
  const showsAll = opened.value === "all" || possible.size > all.length / 2;
  const inColumns =
    all.length > MOST_AT_ONCE && !letters && opened.value !== "events" && (showsAll || possible.size > MOST_AT_ONCE);
  const events = all.filter((card) => facts.events.includes(card) && (possible.has(card) || opened.value === "all"));
  const foldsEvents = events.length > MOST_EVENTS && (inColumns || opened.value === "events");
  const unfolded = all.filter((card) =>
    facts.events.includes(card) ? !foldsEvents && events.includes(card) : !names.suit(card),
  );
  const colours = facts.colours.filter((colour) => all.some((card) => names.suit(card)?.colour === colour));
  const listed = letters
    ? [...new Set([...fits((name) => [name]), ...fits((name) => name.split(/[- ]/))])]
        .toSorted((a, b) => Number(possible.has(b)) - Number(possible.has(a)))
        .slice(0, MOST_AT_ONCE)
    : inColumns
      ? unfolded
      : ranked.filter((card) => possible.has(card) && (!foldsEvents || events.includes(card)));

  function pick(card?: string) {
    if (!card) return;
    [opened.value, typed.value] = [null, ""];
    onPick(card);
  }
  const submit = (event: Event) => {
    event.preventDefault();
    if (letters) pick(listed[0]);
  };
  function button(card: string) {
    const suit = names.suit(card);
    const kind = suit?.colour ?? spec.colourOfCard?.(card) ?? (card === facts.crisis ? "crisis" : "event");
    return (
      <button
        key={card}
        type="button"
        class={`pick ${kind} ${possible.has(card) ? "" : "impossible"}`}
        data-pick={card}
        onClick={() => pick(card)}
      >
        {suit ? !inColumns && <Shape colour={suit.colour} /> : <Emblem of={card} />}
        <span aria-hidden="true">{breakable(title(card))}</span>
        <span class="unseen">{names.card(card)}</span>
        {card === facts.crisis && possible.has(card) && <small>{percent(odds(card))}</small>}
      </button>
    );
  }
  const opener = (what: "all" | "events", label: string) => (
    <button
      type="button"
      class="button"
      data-opens={what}
      aria-pressed={opened.value === what}
      onClick={() => {
        opened.value = opened.value === what ? null : what;
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="picker">
      <div class="listed-cards">
        {listed.map(button)}
        <form onSubmit={submit}>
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
        {foldsEvents && !letters && opener("events", say.companion.events)}
        {(!showsAll || opened.value === "all") && !letters && opener("all", say.companion.allCards)}
      </div>
      {inColumns && (
        <div class="suits">
          {colours.map((colour) => (
            <div key={colour}>
              <Shape colour={colour} />
              {byName
                .filter((card) => names.suit(card)?.colour === colour && (showsAll || possible.has(card)))
                .map(button)}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
