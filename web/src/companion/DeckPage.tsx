/** The light companion: only the Infection or Barbarian deck. This browser keeps its record. */
import { useSignal } from "@preact/signals";
import { RotateCcw, Undo2 } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { request } from "../api";
import { AtlasContext, atlasOf, cityCards } from "../cards/atlas";
import { Chip } from "../cards/Card";
import { remembered } from "../preferences";
import type { CardFacts } from "../types";
import { Segments } from "../ui/controls";
import { Confirm, type Question } from "../ui/Dialog";
import { clearToast, notify } from "../ui/notices";
import { TopBar } from "../ui/TopBar";
import { percent, say } from "../words";
import { CardPicker } from "./CardPicker";
import { OnPhone } from "./OnPhone";

const KINDS = ["top", "bottom", "remove", "order"] as const;
const OPEN_CARDS = 20;

interface Deck {
  record: string;
  entries: string[];
  rate: number;
  crises: number;
  cards: { card: string; layer: number | null; next_step: number; after_crisis: number }[];
  possible: Record<(typeof KINDS)[number], string[]>;
}

export function DeckPage({ game, facts }: { game: keyof typeof say.games; facts: CardFacts }) {
  const atlas = useMemo(() => atlasOf(facts), []);
  const record = useMemo(() => remembered<string>(`deck.${game}`, ""), []);
  const [deck, kind] = [useSignal<Deck | null>(null), useSignal<(typeof KINDS)[number]>("top")];
  const question = useSignal<Question | null>(null);
  const queue = useMemo(() => ({ last: Promise.resolve() }), []);
  const words = say.games[game];

  function send(change: object) {
    queue.last = queue.last
      .then(async () => {
        deck.value = await request<Deck>("deck", { game, record: record.value, ...change });
        record.value = deck.value.record;
        if (kind.value !== "order") kind.value = "top";
        clearToast();
      })
      .catch(notify);
  }
  useEffect(() => {
    document.title = `${say.deck.title(words.threat)} · Vallum`;
    send({});
  }, []);
  const startAgain = () => {
    const { again, againQuestion } = say.deck;
    question.value = { title: again, text: againQuestion, yes: again, act: () => send({ record: "" }) };
  };

  const { entries = [], rate = 0, crises = 0, cards = [], possible } = deck.value ?? {};
  const layers = [...new Set(cards.map(({ layer }) => layer))].map((at) => cards.filter(({ layer }) => layer === at));
  const last = entries.at(-1)?.split(" ")[1];
  return (
    <AtlasContext.Provider value={atlas}>
      <div class={`table deck-page ${game}`} data-entries={entries.length}>
        <TopBar title={say.deck.title(words.threat)}>
          <div class="tools">
            <OnPhone to={`deck/${game}`} />
            <button type="button" class="tool" onClick={() => send({ undo: true })}>
              <Undo2 /> <span>{say.undo}</span>
            </button>
            <button type="button" class="tool" onClick={startAgain}>
              <RotateCcw /> <span>{say.deck.again}</span>
            </button>
          </div>
        </TopBar>
        <main>
          <div class="layers">
            <p class="quiet">{entries.length ? say.deck.state(words.crisis, crises, rate) : say.deck.begin}</p>
            {layers.map(([first, ...rest], place) => (
              <details key={`${first?.layer} ${rest.length < OPEN_CARDS}`} open={rest.length < OPEN_CARDS}>
                <summary>
                  <strong>
                    {first?.layer === null ? say.pilesShort : say.deck.layer(place + 1)} ·{" "}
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
                  {atlas.names.sorted([first, ...rest].map((each) => each?.card ?? "")).map((card) => (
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
              label={last ? say.deck.after(atlas.names.card(last)) : say.deck.what}
              values={KINDS}
              chosen={kind.value}
              onChoose={(chosen) => {
                kind.value = chosen;
              }}
              show={(each) => (each === "bottom" ? words.crisis : say.deck.kinds[each])}
            />
            <small>{say.deck.about[kind.value]}</small>
            <CardPicker
              possible={new Map(possible?.[kind.value].map((card) => [card, undefined]))}
              all={cityCards(facts)}
              onPick={(card) => send({ entry: `${kind.value} ${card}` })}
            />
          </section>
        </main>
        {question.value && (
          <Confirm
            question={question.value}
            onClose={() => {
              question.value = null;
            }}
          />
        )}
      </div>
    </AtlasContext.Provider>
  );
}
