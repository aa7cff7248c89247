import { CardTable } from "./CardTable";
import { CardEntry } from "./companion/CardEntry";
import { Shortcuts } from "./companion/Shortcuts";
import { Steps } from "./controls/Hints";
import { BoardEditor } from "./editor/BoardEditor";
import { blank } from "./editor/position";
import type { CardGameSpec, CardGameUi } from "./spec";
import { tutorialTargets } from "./tutorial";

/** All that the page needs of a game of the family, from the little in which they differ. */
export function cardGameUi(spec: CardGameSpec): CardGameUi {
  const { name, cover, defeatEmblem, looksLike } = spec;
  return {
    ...{ spec, name, cover, defeatEmblem, looksLike },
    hasRulesPage: true,
    Table: CardTable,
    tutorialTargets: (move, following) => tutorialTargets(spec, move, following),
    BetterMoves: ({ turn }) => (turn.hint ? <Steps hint={turn.hint} /> : null),
    editor: { Form: BoardEditor, blank: (facts, _, options) => blank(spec, facts, options), tidy: spec.tidyPosition },
    companion: { CardEntry, Shortcuts },
    deckName: spec.words.threat,
  };
}
