"""The best few turns, and the team's chance of winning."""

from dataclasses import dataclass, replace

from vallum.bots.calibration import calibrated
from vallum.bots.levels import sure_of_chance
from vallum.bots.planner import Constraints
from vallum.bots.tuning import tuning_of
from vallum.coach.plans import Plan, card_game_state, rehearse, rehearse_knowing
from vallum.coach.remarks import Remark, summary
from vallum.coach.searcher import Searcher
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.knowledge import Knowledge, chooses_hidden_card, knowledge_of

MOST_HINTS = 3
_LINES = 8  # more than are shown, as some differ only in trifles
LEVEL = "master"


@dataclass(frozen=True)
class Hint:
    plan: Plan
    summary: list[Remark]


def _knowledge(game: Match, seen: int | None) -> Knowledge:
    return Knowledge(game, ()) if seen is None else knowledge_of(game, seen)


def _calibrated(chance: float, game: Match, knowledge: Knowledge) -> float:
    return calibrated(chance, game.name, LEVEL, card_game_state(game), knowledge.hidden)


def hints(
    adviser: Searcher,
    game: Match,
    constraints: Constraints | None = None,
    *,
    seen: int | None = None,
    most: int = MOST_HINTS,
) -> tuple[list[Hint], bool]:
    """Best first; and whether they come from the shallow search. The game must await a decision.

    `seen` is the set of seats whose hands may be looked at, if not all. A choice of a hidden card has no hint.
    """
    knowledge, found = _knowledge(game, seen), list[Hint]()
    if seen is not None and chooses_hidden_card(game, seen):
        return [], False
    constraints = replace(constraints or Constraints(), hidden=knowledge.hidden)
    thought, shallow = adviser.think(
        knowledge.game, sure_of_chance(tuning_of(game.name).levels[LEVEL], _LINES), constraints, _LINES
    )
    for found_line in thought.lines:
        line = replace(found_line, chance=_calibrated(found_line.chance, game, knowledge))
        plan = rehearse(game, line) if seen is None else rehearse_knowing(knowledge, line)
        hint = Hint(plan, summary(game.rules, plan))
        if not any(hint.summary == other.summary or plan.moves == other.plan.moves for other in found):
            found.append(hint)
    return found[:most], shallow


def team_chance(adviser: Searcher, game: Match, *, seen: int | None = None) -> tuple[float, bool]:
    """With the play that the hints advise."""
    knowledge, level = _knowledge(game, seen), sure_of_chance(tuning_of(game.name).levels[LEVEL])
    thought, shallow = adviser.think(knowledge.game, level, Constraints(hidden=knowledge.hidden), lines=0)
    return _calibrated(thought.chance, game, knowledge), shallow
