/** The tracks in the top bar, and the tally of each colour. */
import { Check } from "lucide-preact";
import type { CardBoard, ColourState } from "../../../api/types";
import { Cube, Emblem, Shield } from "../../../ui/art";
import { Pips } from "../../../ui/controls";
import { Explanation, tip } from "../../../ui/notices";
import { percent, say } from "../../../words";
import { useGame } from "../context";
import { SeatPawn } from "./SeatPawn";

const LOW_SUPPLY = 4;

const USUAL_ACTIONS = 4;

export function ActionsLeft({ board, kind }: { board: CardBoard; kind?: string }) {
  const { actions, full_actions = USUAL_ACTIONS } = board;
  return <Pips filled={actions} total={Math.max(full_actions, actions)} kind={kind} />;
}

function Turn() {
  const { session, names } = useGame();
  const { turn, active, actions } = session.board.value;
  if (!turn) return null;
  return (
    <div class="turn" role="img" aria-label={`${names.of(active)}: ${say.actionCount(actions)}`}>
      <SeatPawn seat={active} />
      <div class="track">
        <small>{names.of(active)}</small>
        <span>
          <ActionsLeft board={session.board.value} />
        </span>
      </div>
    </div>
  );
}

/** How near a colour's cure or alliance is: the cards of the best hand for it. */
function Progress({ state }: { state: ColourState }) {
  const { session, words, names } = useGame();
  const { settled, eradicated, collector, held, price } = state;
  if (settled) {
    return (
      <b class="settled">
        <Check /> {eradicated ? say.eradicated : words.settled}
      </b>
    );
  }
  const progress = say.progressHint(names.of(collector ?? session.board.value.active), held, price);
  return (
    <span class={held >= price ? "ready" : ""} role="img" aria-label={progress} {...tip(progress)}>
      <Pips filled={held} total={price} kind="cards" />
    </span>
  );
}

/** For a screen with no room for the tally. A supply is given only when it runs low. */
function Goals() {
  const { session, words, names } = useGame();
  return (
    <ul class="goals narrow-only" aria-label={words.progress}>
      {Object.entries(session.board.value.colours).map(([colour, state]) => (
        <li key={colour} class={colour}>
          <Cube colour={colour} />
          <span class="unseen">{names.colour(colour)}</span>
          {state.supply <= LOW_SUPPLY && (
            <b class="low" {...tip(say.supplyHint)}>
              <span class="unseen">{say.supply}</span> {state.supply}
            </b>
          )}
          <Progress state={state} />
        </li>
      ))}
    </ul>
  );
}

export function Tracks() {
  const { session, facts, words, names, odds } = useGame();
  const { damage, crises, deck, piles, top, effects, effect_seats, rate } = session.board.value;
  const crisesLeft = piles.filter((pile) => pile.crisis).length + Number(top === "revolt");
  const marker = Math.min(crises, facts.rates.length - 1);
  const recruits = facts.recruitment?.[crises];
  return (
    <>
      <Turn />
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
          <span class={`rates ${rate ? "overruled" : ""}`}>
            {facts.rates.map((printed, space) => (
              <b key={space} class={space === marker ? "on" : "wide-only"} aria-hidden={space !== marker || !!rate}>
                {printed}
              </b>
            ))}
          </span>
          {rate && (
            <span class="rates" data-track="rate">
              <b class="on">{rate}</b>
            </span>
          )}
          {recruits !== undefined && <em>{say.recruits(recruits)}</em>}
        </span>
      </div>
      <div class="track">
        <small>{say.playerDeck}</small>
        <span>
          <b>{deck}</b> <em class="in-full">{words.crises(crisesLeft)}</em>
          <em class="in-short" aria-hidden="true">
            <Emblem of={facts.crisis} />
            {crisesLeft}
          </em>
          {odds.value && (
            <b
              class="crisis-chance"
              aria-hidden="true"
              {...tip(
                <Explanation
                  title={say.crisisChance(words.crisis, odds.value.crisis)}
                  lines={[
                    odds.value.mutation_event ? say.mutationChance(odds.value.mutation_event) : null,
                    say.oddsKey(words.overflow),
                  ]}
                />,
              )}
            >
              {percent(odds.value.crisis)}
            </b>
          )}
        </span>
      </div>
      {effects.map((effect) => (
        <button
          key={effect}
          type="button"
          class="effect"
          aria-label={names.of(effect)}
          {...tip(
            <Explanation
              title={names.of(effect)}
              lines={[
                ...names.about(effect),
                effect_seats?.[effect] && say.effectOn[effect]?.(names.of(effect_seats[effect])),
              ]}
            />,
          )}
        >
          {/* Under earlier rules, its name ends in their revision. */}
          <Emblem of={effect.replace(/-\d+$/, "")} />
        </button>
      ))}
      <Goals />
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
          {Object.entries(board.colours).map(([colour, state]) => (
            <tr key={colour} class={colour}>
              <th scope="row">
                <Cube colour={colour} /> {say.shortTribe[colour] ?? names.colour(colour)}
              </th>
              <td class={state.supply <= LOW_SUPPLY ? "low" : ""}>{state.supply}</td>
              <td>{state.cards_left}</td>
              <td>
                <Progress state={state} />
              </td>
            </tr>
          ))}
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
