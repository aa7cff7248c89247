"""Analysing a game with the search: the hints' lines and the user's are played on against the same futures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vallum.bots.calibration import calibrated
from vallum.bots.planner import Planning
from vallum.bots.tuning import tuning_of
from vallum.coach.analysis.analyst import Analyst, Figure, Sampling, Scores, Suggestion
from vallum.coach.analysis.intervals import mean_chance, paired_margin
from vallum.coach.analysis.limits import MOST_AHEAD
from vallum.coach.analysis.lines import Line
from vallum.coach.hints import LEVEL, hints
from vallum.coach.plans import Plan, WholeMove, card_game_state, rehearse
from vallum.coach.remarks import Remark, summary
from vallum.coach.review.cards import PLAYING_ON, matters
from vallum.coach.searcher import Searcher, restored
from vallum.engine.match import Match
from vallum.jit.bits import mix

_MANY_ENDINGS = 48
BATCH = 128
"""Futures are played so many at a time, so that more samples add to those already played."""


@dataclass(frozen=True)
class Futures:
    """Work for a thinker, in any process. The cards and dice depend on the seed, and not on the line."""

    game: str
    state: bytes
    last_turn: int
    seed: int
    count: int

    def answer(self, planner: Planning) -> list[float]:
        state = restored(self.game, self.state)
        return planner.foresee(state, PLAYING_ON, self.last_turn - state.turn, self.seed, self.count)


class _Sampled(NamedTuple):
    chance: Figure
    futures: list[float]
    """Each scaled as the calibration scales their mean."""


def _futures_of(line: Line, sampling: Sampling) -> list[Futures]:
    game, last_turn = line.game, max(1, line.start.turn) + sampling.ahead  # set-up is turn 0
    return [
        Futures(
            game.name, game.state.snapshot(), last_turn, mix(sampling.seed, first), min(BATCH, sampling.samples - first)
        )
        for first in range(0, 0 if game.outcome else sampling.samples, BATCH)
    ]


def _sampled(line: Line, futures: list[float], samples: int) -> _Sampled:
    if outcome := line.game.outcome:
        won = float(outcome.won)
        return _Sampled(Figure(won, won, won), [won] * samples)
    mean, low, high = mean_chance(futures)
    value, least, most = (calibrated(each, line.game.name, LEVEL, line.start) for each in (mean, low, high))
    slope = (most - least) / (high - low)
    return _Sampled(Figure(value, least, most), [slope * each for each in futures])


def plan_of(line: Line, chance: float = 0.0, after_dice: tuple[int, ...] = ()) -> Plan:
    game, moves = line.game, list[WholeMove]()
    for number, step in enumerate(game.steps):
        before = game.state_before(number)
        earlier = moves.pop() if moves and game.rules.is_mid_move(before) else WholeMove((), (), ())
        seat = game.rules.actor_of(before, step.code)
        moves.append(WholeMove((*earlier.codes, step.code), (*earlier.seats, seat), earlier.happenings + step.caused))
    return Plan(tuple(moves), after_dice, card_game_state(game), chance)


def _suggestion(plan: Plan, told: list[Remark]) -> Suggestion:
    return Suggestion(tuple(code for move in plan.moves for code in move.codes), plan.chance, told, plan.after_dice)


class SearchAnalyst(Analyst):
    def suggest(self, searcher: Searcher, game: Match, count: int, seen: int | None = None) -> list[Suggestion]:
        found, _ = hints(searcher, game, seen=seen, most=count)
        return [_suggestion(hint.plan, hint.summary) for hint in found]

    def suggest_more(self, searcher: Searcher, game: Match) -> Iterator[Suggestion]:
        """The best few ends of a turn often differ only in trifles, or after the dice of one battle."""
        level = tuning_of(game.name).levels[LEVEL]
        search = replace(level.search, noise=0.0, margin=1.0, endings=_MANY_ENDINGS)
        unranked = replace(level.futures, rounds=0, fewest=_MANY_ENDINGS)
        thought, _ = searcher.think(game, replace(level, search=search, futures=unranked), lines=_MANY_ENDINGS)
        tried = set()
        for line in thought.lines:
            if line.moves not in tried:
                tried.add(line.moves)
                chance = calibrated(line.chance, game.name, LEVEL, card_game_state(game))
                plan = rehearse(game, replace(line, chance=chance))
                yield _suggestion(plan, summary(game.rules, plan))

    def score(self, searcher: Searcher, lines: Sequence[Line], sampling: Sampling) -> Scores:
        wanted = [_futures_of(line, sampling) for line in lines]
        distinct = list(dict.fromkeys(batch for batches in wanted for batch in batches))
        played = dict(zip(distinct, sampling.spread(searcher.work_out, distinct), strict=True))
        sampled = [
            _sampled(line, [chance for batch in batches for chance in played[batch]], sampling.samples)
            for line, batches in zip(lines, wanted, strict=True)
        ]

        def difference(one: int, other: int) -> Figure:
            ours, theirs = sampled[one], sampled[other]
            value = ours.chance.value - theirs.chance.value
            if wanted[one] == wanted[other]:  # they reach the same position, or both end the game
                return Figure(value, value, value)
            margin = paired_margin([a - b for a, b in zip(ours.futures, theirs.futures, strict=True)])
            return Figure(value, max(-1.0, value - margin), min(1.0, value + margin))

        def is_beyond_doubt(one: float, other: float) -> bool:
            """As in a review, unless no position was left for the network to value."""
            return sampling.ahead == MOST_AHEAD or matters(max(one, other), min(one, other), is_idle=False)

        return Scores("sampled", [each.chance for each in sampled], difference, is_beyond_doubt)

    def summary(self, line: Line) -> list[Remark]:
        return summary(line.game.rules, plan_of(line))
