"""The best few turns, and the team's chance of winning."""

from dataclasses import dataclass, replace

from vallum.bots.calibration import calibrated
from vallum.bots.levels import LEVELS, sure_of_chance
from vallum.bots.thinker import Manners
from vallum.coach.adviser import Adviser
from vallum.coach.plans import Plan, rehearse, table_state
from vallum.coach.remarks import Remark, summary
from vallum.core.game import Game

MOST_HINTS = 3
_LINES = 8  # more than are shown, as some differ only in trifles
_LEVEL = "master"


@dataclass(frozen=True)
class Hint:
    plan: Plan
    summary: list[Remark]


def hints(adviser: Adviser, game: Game, manners: Manners | None = None) -> tuple[list[Hint], bool]:
    """Best first; and whether they come from the shallow search. The game must await a decision."""
    name, found = game.name, list[Hint]()
    thought, shallow = adviser.think(game, sure_of_chance(LEVELS[name][_LEVEL], _LINES), manners, _LINES)
    for line in thought.lines:
        plan = rehearse(game, replace(line, chance=calibrated(line.chance, name, _LEVEL, table_state(game))))
        hint = Hint(plan, summary(game._rules, plan))
        if not any(hint.summary == other.summary or plan.moves == other.plan.moves for other in found):
            found.append(hint)
    return found[:MOST_HINTS], shallow


def team_chance(adviser: Adviser, game: Game) -> tuple[float, bool]:
    """With the play that the hints advise."""
    name = game.name
    thought, shallow = adviser.think(game, sure_of_chance(LEVELS[name][_LEVEL]), lines=0)
    return calibrated(thought.chance, name, _LEVEL, table_state(game)), shallow
