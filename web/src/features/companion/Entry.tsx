/** The dock at a real table, while a card or die is awaited. */

import type { DiceBoard, Facts, Outcome } from "../../api/types";
import { gameUi } from "../../games/registry";
import type { AnySession } from "../../session/session";
import { BattleDie, Die } from "../../ui/art";
import { say } from "../../words";

const PIPS = [1, 2, 3, 4, 5, 6];

interface Props {
  session: AnySession;
  facts: Facts;
  entry: Outcome[];
}

export function Entry({ session, entry, facts }: Props) {
  const [first] = entry;
  const { companion } = gameUi(session.scene.value.game);
  if (companion && !first?.face) return <companion.CardEntry session={session} entry={entry} />;
  const enter = (outcome?: Outcome) => () => {
    if (outcome) session.play({ moves: outcome.moves });
  };
  const rolled = Object.entries((session.board.value as Partial<DiceBoard>).dice ?? {});
  return (
    <div class="faces" data-repeats>
      <p class="rolled" aria-hidden="true">
        {rolled.flatMap(([colour, values]) =>
          values.map((value, place) => <Die key={colour + place} colour={colour} value={value} />),
        )}
      </p>
      {first?.colour
        ? PIPS.map((pips) => (
            // A red or black die is halved, so two of its sides are one outcome.
            <button
              key={pips}
              type="button"
              data-pick={pips}
              aria-label={say.companion.pips(pips)}
              onClick={enter(entry[Math.floor(((pips - 1) * entry.length) / PIPS.length)])}
            >
              <Die colour={first.colour ?? ""} value={pips} />
            </button>
          ))
        : entry.map(({ face = "" }, place) => (
            <button key={face} type="button" data-pick={face} onClick={enter(entry[place])}>
              <BattleDie face={face} />
              <small>{facts.words.face[face]}</small>
            </button>
          ))}
    </div>
  );
}
