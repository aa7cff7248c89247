/** The light companion: only the Infection or Barbarian deck. */

import { useSignal } from "@preact/signals";
import { RotateCcw, Square, SquareCheck, Undo2 } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { CardFacts, DeckView, Facts, GameName } from "../../../api/types";
import { deckGames, FollowedDeck, latestDeck } from "../../../features/companion/decks";
import { OnPhone } from "../../../features/companion/OnPhone";
import { Segments } from "../../../ui/controls";
import { Confirm, type Question } from "../../../ui/Dialog";
import { Missing } from "../../../ui/Missing";
import { TopBar } from "../../../ui/TopBar";
import { percent, say } from "../../../words";
import { themeOf } from "../../registry";
import { cityCards, DisplayContext, displayOf, useDisplay } from "../display";
import { Chip } from "../panels/Card";
import { CardPicker } from "./CardPicker";

const OPEN_CARDS = 20;

/** `id` is a deck's, or a game's name for the deck of that game that was followed last. */
export function DeckPage({ id, facts }: { id: string; facts: Record<GameName, Facts> }) {
  const followed = useMemo(() => new FollowedDeck(id), []);
  useEffect(() => {
    const [game, hash] = [deckGames().find((each) => each === id), location.hash];
    if (game) {
      latestDeck(game).then(
        (found) => location.hash === hash && location.replace(`#/deck/${found}`),
        (problem) => {
          followed.failure.value = problem;
        },
      );
    } else followed.watch();
    return () => followed.close();
  }, []);
  const deck = followed.deck.value;
  if (followed.failure.value) return <Missing problem={followed.failure.value} />;
  return deck && <Following id={id} followed={followed} deck={deck} facts={facts[deck.game] as CardFacts} />;
}

/** What is in force, where that bears on the chances. */
function Settings({ deck, onEnter }: { deck: DeckView; onEnter: (entry: string) => void }) {
  const { names } = useDisplay();
  return (
    <div class="deck-settings">
      {deck.settings.map(({ name, value, values }) =>
        values.includes("on") ? (
          <button
            key={name}
            type="button"
            class="button"
            role="switch"
            aria-checked={value === "on"}
            onClick={() => onEnter(`${name} ${value === "on" ? "off" : "on"}`)}
          >
            {value === "on" ? <SquareCheck /> : <Square />} {say.deck.settings[name]}
          </button>
        ) : (
          <label key={name}>
            {say.deck.settings[name]}
            <select value={value} onChange={(event) => onEnter(`${name} ${event.currentTarget.value}`)}>
              {values.map((each) => (
                <option key={each} value={each}>
                  {each === "off" ? say.position.none : names.colour(each)}
                </option>
              ))}
            </select>
          </label>
        ),
      )}
    </div>
  );
}

interface Props {
  id: string;
  followed: FollowedDeck;
  deck: DeckView;
  facts: CardFacts;
}

function Following({ id, followed, deck, facts }: Props) {
  const { game, entries, rate, crises, cards, possible, settings } = deck;
  const display = useMemo(() => displayOf(game, facts), []);
  const kind = useSignal(deck.next_kind);
  const question = useSignal<Question | null>(null);
  const { words } = display;

  async function send(...change: Parameters<FollowedDeck["change"]>) {
    if (await followed.change(...change)) kind.value = followed.deck.value?.next_kind ?? "top";
  }
  useEffect(() => {
    document.title = `${say.deck.title(words.threat)} · Vallum`;
  }, []);
  const startAgain = () => {
    const { again, againQuestion } = say.deck;
    question.value = { title: again, text: againQuestion, yes: again, act: () => send("clear") };
  };

  // The cards of one layer have the same chances, except for those that turn more cards.
  const rowOf = ({ layer, next_step, after_crisis }: DeckView["cards"][number]) =>
    `${layer} ${percent(next_step)} ${percent(after_crisis)}`;
  const layers = [...new Set(cards.map(rowOf))].map((row) => cards.filter((card) => rowOf(card) === row));
  const turned = entries.map((entry) => entry.split(" ")).filter(([verb = ""]) => verb in possible);
  const last = turned.at(-1)?.[1];
  return (
    <DisplayContext.Provider value={display}>
      <div class={`table deck-page ${themeOf(game)}`} data-entries={entries.length}>
        <TopBar title={say.deck.title(words.threat)}>
          <div class="tools">
            <OnPhone to={`deck/${id}`} />
            <button type="button" class="tool" onClick={() => send("undo")}>
              <Undo2 /> <span>{say.undo}</span>
            </button>
            <button type="button" class="tool" onClick={startAgain}>
              <RotateCcw /> <span>{say.deck.again}</span>
            </button>
          </div>
        </TopBar>
        <main>
          <div class="layers">
            <p class="quiet">{last ? say.deck.state(words.crisis, crises, rate) : say.deck.begin}</p>
            {settings.length > 0 && <Settings deck={deck} onEnter={(entry) => send("enter", { entry })} />}
            {layers.map(([first, ...rest], place) => (
              <details key={`${place} ${first?.layer} ${rest.length < OPEN_CARDS}`} open={rest.length < OPEN_CARDS}>
                <summary>
                  <strong>
                    {first?.layer === null ? say.pilesShort : say.deck.layer((first?.layer ?? 0) + 1)} ·{" "}
                    {say.pile(rest.length + 1, null)}
                  </strong>
                  <span>
                    <b>{percent(first?.next_step ?? 0)}</b> {say.deck.next}
                  </span>
                  <span>
                    <b>{percent(first?.after_crisis ?? 0)}</b> {say.deck.afterCrisis(words.crisis)}
                  </span>
                </summary>
                <ul class="stack">
                  {display.names.sorted([first, ...rest].map((each) => each?.card ?? "")).map((card) => (
                    <li key={card}>
                      <Chip card={card} />
                    </li>
                  ))}
                </ul>
              </details>
            ))}
          </div>
          <section class="entering">
            <Segments
              label={last ? say.deck.after(display.names.card(last)) : say.deck.what}
              values={Object.keys(possible).filter((each) => each !== "mutate" || possible[each]?.length)}
              chosen={kind.value}
              onChoose={(chosen) => {
                kind.value = chosen;
              }}
              show={(each) => (each === "bottom" ? words.crisis : say.deck.kinds[each])}
            />
            <small>{say.deck.about[kind.value]}</small>
            <CardPicker
              possible={new Map(possible[kind.value]?.map((card) => [card, undefined]))}
              all={[...new Set([...cityCards(facts), ...(possible[kind.value] ?? [])])]}
              onPick={(card) => send("enter", { entry: `${kind.value} ${card}` })}
            />
          </section>
        </main>
        <div class="offline" role="status">
          {!followed.online.value && <p>{say.offline}</p>}
        </div>
        {question.value && (
          <Confirm
            question={question.value}
            onClose={() => {
              question.value = null;
            }}
          />
        )}
      </div>
    </DisplayContext.Provider>
  );
}
