/** The tracks in the top bar, and the tally of each colour. */
import { Check } from "lucide-preact";
import { Emblem, Shape, Shield } from "../ui/art";
import { Pips } from "../ui/controls";
import { Explanation, tip } from "../ui/notices";
import { say } from "../words";
import { useGame } from "./context";

const LOW_SUPPLY = 4;

export function Tracks() {
  const { session, facts, words, names } = useGame();
  const { damage, crises, deck, piles, top, effects } = session.board.value;
  const crisesLeft = piles.filter((pile) => pile.crisis).length + Number(top === "revolt");
  const recruits = facts.recruitment?.[crises];
  return (
    <>
      <div class="track" data-track="damage">
        <small>{words.damage}</small>
        <span>
          <b>
            {damage}/{facts.fatal_damage}
          </b>
          <Pips filled={damage} total={facts.fatal_damage} kind="danger wide-only" />
        </span>
      </div>
      <div class="track">
        <small>{words.rate}</small>
        <span>
          <span class="rates">
            {facts.rates.map((rate, space) => (
              <b key={space} class={space === crises ? "on" : "wide-only"} aria-hidden={space !== crises}>
                {rate}
              </b>
            ))}
          </span>
          {recruits !== undefined && <em>{say.recruits(recruits)}</em>}
        </span>
      </div>
      <div class="track">
        <small>{say.playerDeck}</small>
        <span>
          <b>{deck}</b> <em>{words.crises(crisesLeft)}</em>
        </span>
      </div>
      {effects.map((effect) => (
        <button
          key={effect}
          type="button"
          class="effect"
          aria-label={names.of(effect)}
          {...tip(<Explanation title={names.of(effect)} lines={names.about(effect)} />)}
        >
          <Emblem of={effect === "caput-mundi-1" ? "caput-mundi" : effect} />
        </button>
      ))}
    </>
  );
}

export function Colours() {
  const { session, words, names } = useGame();
  const board = session.board.value;
  return (
    <section class="colours">
      <table>
        <thead>
          <tr>
            <td />
            <th title={say.supplyHint}>{say.supply}</th>
            <th title={say.cardsLeftHint}>{say.cardsLeft}</th>
            <th>{words.progress}</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(board.colours).map(
            ([colour, { supply, cards_left, settled, eradicated, collector, held, price }]) => {
              const progress = say.progressHint(names.of(collector ?? board.active), held, price);
              return (
                <tr key={colour} class={colour}>
                  <th scope="row">
                    <Shape colour={colour} /> {say.shortTribe[colour] ?? names.colour(colour)}
                  </th>
                  <td class={supply <= LOW_SUPPLY ? "low" : ""}>{supply}</td>
                  <td>{cards_left}</td>
                  <td>
                    {settled ? (
                      <b class="settled">
                        <Check /> {eradicated ? say.eradicated : words.settled}
                      </b>
                    ) : (
                      <span role="img" aria-label={progress} {...tip(progress)}>
                        <Pips filled={held} total={price} kind="cards" />
                      </span>
                    )}
                  </td>
                </tr>
              );
            },
          )}
        </tbody>
      </table>
      <p>
        {board.legion_supply !== undefined && (
          <span>
            <Shield /> {say.legions} <b>{board.legion_supply}</b>
          </span>
        )}
        <span>
          <Emblem of={board.legion_supply === undefined ? "station" : "fortify"} /> {words.bases}{" "}
          <b>{board.base_supply}</b>
        </span>
        <small>{say.inSupply}</small>
      </p>
    </section>
  );
}
