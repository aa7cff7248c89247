"""Analysing Rome Must Fall. Every roll of the turn is weighed, so nothing is sampled."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count as counter
from itertools import islice
from typing import TypeVar, cast

from vallum.coach.analysis.analyst import Analyst, Figure, Sampling, Scores, Suggestion
from vallum.coach.analysis.lines import Line
from vallum.coach.remarks import Remark
from vallum.engine.codes import kind_of, unpack
from vallum.engine.match import Match
from vallum.games.rome_must_fall.bot.boards import model_of
from vallum.games.rome_must_fall.bot.estimate import shipped_estimate
from vallum.games.rome_must_fall.bot.strategies import Strategy, by_preference, exactly
from vallum.games.rome_must_fall.coach.reasons import POWERS, power_remark
from vallum.games.rome_must_fall.coach.review import ESTIMATES_ERROR
from vallum.games.rome_must_fall.coach.survival import best_moves
from vallum.games.rome_must_fall.rules.barbarians import attacker, shortfall
from vallum.games.rome_must_fall.rules.notation import TRACKER
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import State, Verb
from vallum.games.rome_must_fall.solver.solution import UnsolvedError

T = TypeVar("T")
_DIGITS = 6  # chances that agree in so many differ only by rounding


def _judged(work: Callable[[Strategy], T]) -> tuple[T, bool]:
    """And whether it is exact, as it is where the cache has the solution."""
    with suppress(UnsolvedError):
        return work(Strategy(exactly)), True
    return work(Strategy(shipped_estimate())), False


def _worth_trying(game: Match) -> list[int]:
    """Dice can be assigned in any order, so only the first tracker without one is tried."""
    state = cast(State, game.state)
    tracker = next((each for each in model_of(state).order if not state.assigned[each]), None)
    return by_preference(
        [code for code in game.legal_codes if kind_of(code) != Verb.ASSIGN or unpack(code)[1] == tracker]
    )


def _best_first(strategy: Strategy, game: Match) -> Iterator[Line]:
    """The hint's line, and then every other in order.

    The chance after a move is that of the best way on from it, so taking up the best move so far wastes none.
    """
    start, order = Line.empty(game), counter()
    yield (hinted := start.extended([*best_moves(strategy, start.start), Verb.END]))
    seen = {hinted.game.state.snapshot()}
    waiting: list[tuple[float, int, int, Line, list[int]]] = [(-1.0, 0, 0, start, [])]
    while waiting:
        bound, _, _, earlier, codes = heapq.heappop(waiting)
        line = earlier.extended(codes)
        if (position := line.game.state.snapshot()) in seen:
            continue
        seen.add(position)
        if line.is_finished:
            yield line
            continue
        for code, chance in strategy.options(cast(State, line.game.state), _worth_trying(line.game)).items():
            heapq.heappush(waiting, (max(bound, -round(chance, _DIGITS)), -len(line.codes), next(order), line, [code]))


def _chance(strategy: Strategy, line: Line) -> float:
    return min(1.0, strategy.lookahead(line.start).chance(cast(State, line.game.state)))


def _defence(state: State) -> Iterator[Remark]:
    holds = RULES.odds(state).holds
    chances = {name: holds[name][state.assigned[tracker]][0] for tracker, name in TRACKER.names.items()}
    if risked := sorted((name for name in chances if chances[name] < 1), key=chances.__getitem__):
        yield Remark("remark.risks", {"things": risked})
    else:
        yield Remark("remark.holds-all", {})


class DiceAnalyst(Analyst):
    def suggest(self, searcher: object, game: Match, count: int, seen: int | None = None) -> list[Suggestion]:
        def best(strategy: Strategy) -> list[Suggestion]:
            lines = islice(_best_first(strategy, game), count)
            return [Suggestion(line.codes, _chance(strategy, line), self.summary(line)) for line in lines]

        return _judged(best)[0]

    def score(self, searcher: object, lines: Sequence[Line], sampling: Sampling) -> Scores:
        chances, is_exact = _judged(lambda strategy: [round(_chance(strategy, line), _DIGITS) for line in lines])

        def figure(value: float) -> Figure:
            return Figure(value, value, value) if is_exact else Figure(value)

        def difference(one: int, other: int) -> Figure:
            gap = round(chances[one] - chances[other], _DIGITS)
            return figure(gap if abs(gap) > 1.5 * 10**-_DIGITS else 0.0)  # equal chances may round apart

        def is_beyond_doubt(one: float, other: float) -> bool:
            return is_exact or abs(one - other) >= 3 * ESTIMATES_ERROR

        return Scores("exact" if is_exact else "estimated", list(map(figure, chances)), difference, is_beyond_doubt)

    def summary(self, line: Line) -> list[Remark]:
        last = kind_of(line.codes[-1])
        if last in (Verb.HOLD, Verb.YIELD):
            args = {"tracker": TRACKER[attacker(line.start)], "count": shortfall(line.start)}
            return [Remark("remark.holds" if last == Verb.HOLD else "remark.yields", args)]
        powers = [power_remark("remark.uses", code) for code in line.codes if kind_of(code) in POWERS]
        return [*powers, *(_defence(cast(State, line.game.state)) if last == Verb.END else ())]

    def is_cut_short(self, line: Line) -> bool:
        return kind_of(line.codes[-1]) == Verb.REROLL


ANALYST = DiceAnalyst()
