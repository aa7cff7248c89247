"""Judging a stretch of a game with the search: it and the best line that `master` finds meet the same futures."""

import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import cast

from vallum.bots.calibration import calibrated
from vallum.bots.levels import NARROW, sure_of_chance
from vallum.bots.network.layers import logit_of
from vallum.bots.planner import Line, Planning
from vallum.bots.tuning import tuning_of
from vallum.coach.plans import rehearse_from
from vallum.coach.review.stretches import Stretch, Verdict
from vallum.coach.searcher import restored
from vallum.engine.happenings import Happening
from vallum.engine.hooks import awaits_chance
from vallum.engine.registry import rules_of
from vallum.games.pandemic_family.rules.state import CardGameState

PLAYING_ON = replace(NARROW, width=3, endings=1)
TURNS_AHEAD = 2
ROUNDS = (48, 48, 96, 192)  # of futures. Only a loss that may matter gets the later ones.

# A mistake passes all three. The network has errors of its own, which no number of futures removes.
LEAST_ERRORS = 3.0
LEAST_LOSS = 0.002
LEAST_LOGITS = 0.15
# A turn is idle if it gives up so many actions that the better line uses. That is worse whatever the network's errors.
LEAST_IDLE_ACTIONS = 3


@dataclass(frozen=True)
class Finding:
    best: float
    played: float
    error: float = 0.0
    line: Line | None = None
    """None if nothing better was found."""
    is_idle: bool = False


@dataclass(frozen=True)
class Comparison:
    """Work for a thinker, in any process."""

    game: str
    before: bytes
    after: bytes
    is_whole: bool
    needs_chance: bool
    unused_actions: int

    def answer(self, planner: Planning) -> Finding:
        before, played = restored(self.game, self.before), restored(self.game, self.after)

        def futures(state: CardGameState, round_: int) -> list[float]:
            turns = before.turn + TURNS_AHEAD - state.turn
            return planner.foresee(state, PLAYING_ON, turns, before.turn << 8 | round_, ROUNDS[round_])

        line, better, is_idle = None, played, False
        if self.is_whole and not before.outcome and not awaits_chance(before):
            line = planner.think(before, sure_of_chance(tuning_of(self.game).reviewing), 0, lines=1).lines[0]
            plan = rehearse_from(rules_of(self.game), before, line)
            better, is_idle = plan.reached, self.unused_actions - _unused(plan.happenings) >= LEAST_IDLE_ACTIONS
        if better.snapshot() == self.after:
            chance = statistics.fmean(futures(played, 0) + futures(played, 1)) if self.needs_chance else 0.0
            return Finding(chance, chance)
        ours, losses = list[float](), list[float]()
        for round_ in range(len(ROUNDS)):
            ours += (latest := futures(played, round_))
            losses += [theirs - own for theirs, own in zip(futures(better, round_), latest, strict=True)]
            chance, loss = statistics.fmean(ours), statistics.fmean(losses)
            error = statistics.stdev(losses) / math.sqrt(len(losses))
            may_matter = loss >= 0 and matters(min(1, chance + loss + error), chance, is_idle)
            if not may_matter or loss > 4 * LEAST_ERRORS * error:
                break
        return Finding(chance + loss, chance, error, line, is_idle) if loss > 0 else Finding(chance, chance)


def _unused(happenings: Iterable[Happening]) -> int:
    return sum(cast(int, each.args["unused"]) for each in happenings if each.kind == "actions-ended")


def matters(best: float, played: float, is_idle: bool) -> bool:
    return best - played >= LEAST_LOSS and (is_idle or logit_of(best) - logit_of(played) >= LEAST_LOGITS)


def judge(game: str, work_out: Callable[[Comparison], Finding], stretch: Stretch) -> Verdict:
    before, rules = stretch.before, rules_of(game)
    states = before.snapshot(), stretch.after.snapshot()
    found = work_out(Comparison(game, *states, stretch.is_whole, stretch.opens_turn, _unused(stretch.happenings)))
    best, played = (calibrated(chance, game, "master", before) for chance in (found.best, found.played))
    if found.line is None:
        return Verdict(best)
    plan = rehearse_from(rules, before, found.line)
    is_sure = found.best - found.played > LEAST_ERRORS * found.error
    is_mistake = is_sure and matters(found.best, found.played, found.is_idle)
    codes = tuple(code for move in plan.moves for code in move.codes)
    return Verdict(best, best - played, found.error, is_mistake, False, codes, plan, found.is_idle)
