import { Dialog } from "../../../ui/Dialog";
import { say } from "../../../words";
import { useGame } from "../context";
import { Chip } from "./Card";

/** From the top. Layers of one card that lie together are joined, as their order is known. */
function joined(layers: string[][]) {
  const found: { cards: string[]; isOrdered: boolean }[] = [];
  for (const cards of layers) {
    const [above, isOrdered] = [found.at(-1), cards.length === 1];
    if (isOrdered && above?.isOrdered) above.cards.push(...cards);
    else found.push({ cards: [...cards], isOrdered });
  }
  return found;
}

function Pile({ title, cards, isOrdered }: { title: string; cards: string[]; isOrdered?: boolean }) {
  const { names } = useGame();
  return (
    <section>
      <h3>{title}</h3>
      <ul class="stack">
        {(isOrdered ? cards : names.sorted(cards)).map((card) => (
          <li key={card}>
            <Chip card={card} />
          </li>
        ))}
        {!cards.length && <li class="quiet">{say.none}</li>}
      </ul>
    </section>
  );
}

export function Piles({ onClose }: { onClose: () => void }) {
  const { session, words, names } = useGame();
  const board = session.board.value;
  const [bottom = [], ...known] = board.threat_deck.toReversed();
  return (
    <Dialog title={say.piles} kind="piles" onClose={onClose}>
      <Pile title={say.threatDiscards(words.threat)} cards={board.threat_discard} />
      <Pile title={say.playerDiscards} cards={board.discard} />
      {joined(known.toReversed()).map((layer, depth) => (
        <Pile
          key={layer.cards[0]}
          title={(layer.isOrdered ? say.orderedLayer : say.threatLayer)(words.threat, depth + 1)}
          {...layer}
        />
      ))}
      <h3>{say.threatRest(words.threat, bottom.length)}</h3>
      {board.threat_removed.length > 0 && <Pile title={say.outOfGame} cards={board.threat_removed} />}
      <h3>{say.playerDeck}</h3>
      {board.top && <p>{say.onTop(names.card(board.top))}</p>}
      <ol class="deck-piles">
        {board.piles.map((pile, depth) => (
          <li key={depth}>{say.pile(pile.cards, pile.crisis ? words.crisis : null)}</li>
        ))}
      </ol>
    </Dialog>
  );
}
