"""Ways to play: each looks through one turn exactly, and they differ in what they make of the turn after."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import numpy as np

from vallum.engine.codes import kind_of, unpack
from vallum.games.rome_must_fall.bot.boards import (
    AIM,
    BRILLIANCE,
    SURVIVAL,
    Boards,
    Chances,
    Model,
    board_of,
    model_of,
    stands,
)
from vallum.games.rome_must_fall.bot.lookahead import Lookahead
from vallum.games.rome_must_fall.rules.state import TURNS, Phase, State, Verb
from vallum.games.rome_must_fall.solver.scope import Scope
from vallum.games.rome_must_fall.solver.solution import Solution, UnsolvedError, solution_of

T = TypeVar("T")
Judgement = Callable[[Model, int, Boards], Chances]
"""`Prospects`, for any sheet."""

EQUAL = 1 - 4e-7  # chances within this ratio differ only by rounding
# Of moves that are as good, the one that a person would make.
_PREFERRED = (Verb.HOLD, Verb.GLORY_ERASE, Verb.GLORY_RESTORE, Verb.GLORY_CUBE, Verb.ASSIGN, Verb.RAISE)
_WORTH_KEEPING = 0.1  # of the work that the whole game's solution needs for the same turns


def exactly(model: Model, turn: int, boards: Boards) -> Chances:
    """Raises `UnsolvedError` unless the cache has the answer."""
    return solution_of(model).prospects(turn, boards)


def _the_best(chances: dict[int, float]) -> list[int]:
    return [move for move, chance in chances.items() if chance >= max(chances.values()) * EQUAL]


def by_preference(moves: Sequence[int]) -> list[int]:
    return sorted(moves, key=lambda move: (*_PREFERRED, kind_of(move)).index(kind_of(move)))


class Strategy:
    """Of moves that are as good for its aim, it prefers those that are best for the other aim."""

    def __init__(self, judgement: Judgement, aim: int = SURVIVAL) -> None:
        self._judgement, self.aim = judgement, aim
        self._own = threading.local()

    def lookahead(self, state: State, aim: int | None = None) -> Lookahead:
        """Each thread keeps its latest for each aim."""
        model, aim, latest = model_of(state), self.aim if aim is None else aim, vars(self._own)
        kept: Lookahead | None = latest.get(AIM[aim])
        if kept is None or kept.model is not model or kept.turn != state.turn:
            kept = latest[AIM[aim]] = Lookahead(model, aim, state.turn, partial(self._judgement, model))
        return kept

    def chance(self, state: State) -> float:
        board = board_of(state, self.aim)
        if state.phase == Phase.ROLL and not state.rolled and state.turn < TURNS and stands(board):
            boards = np.array([board], np.int64)
            return float(self._judgement(model_of(state), state.turn, boards)[0, state.cubes])
        return self.lookahead(state).chance(state)

    def options(self, state: State, moves: Sequence[int]) -> dict[int, float]:
        return self.lookahead(state).options(state, moves)

    def pick(self, state: State, legal: Sequence[int]) -> int:
        """Dice can be assigned in any order, so only the first tracker without one is tried."""
        tracker = next((each for each in model_of(state).order if not state.assigned[each]), None)
        moves = [move for move in legal if kind_of(move) != Verb.ASSIGN or unpack(move)[1] == tracker]
        if len(moves) == 1:
            return moves[0]
        chances, other = self.options(state, moves), SURVIVAL + BRILLIANCE - self.aim
        moves = _the_best(chances)
        # Earlier in an open game, every fire counts, and equal moves are only the same ones in another order.
        is_settled = state.turn >= TURNS - 1 or not 0 < chances[moves[0]] < EQUAL
        if len(moves) > 1 and is_settled and stands(board_of(state, other)):
            moves = _the_best(self.lookahead(state, other).options(state, moves))
        return by_preference(moves)[0]


def boards_of(state: State) -> Boards:
    """One for each aim that is still in reach."""
    boards = np.array([board_of(state, aim) for aim in AIM.names], np.int64)
    return np.asarray(boards[stands(boards)])


class Perfect:
    """Exact play, which solves what it lacks. A late or unusual position is solved by itself, in memory."""

    def __init__(self) -> None:
        self._strategy = Strategy(self._judge)
        self._own: Solution | None = None
        self._solving = threading.Lock()

    def _judge(self, model: Model, turn: int, boards: Boards) -> Chances:
        if (own := self._own) and own.scope.model is model:
            with suppress(UnsolvedError):
                return own.prospects(turn, boards)
        return exactly(model, turn, boards)

    def _solve_for(self, state: State, lacking: UnsolvedError) -> None:
        model, (turn, boards) = model_of(state), lacking.args
        whole, scope = solution_of(model), Scope(model, state.turn, boards_of(state))
        work = sum(size for later, size in whole.scope.sizes.items() if later >= turn and not whole.has(later))
        has_them = whole.scope.can_be_solved and whole.scope.places(turn, boards) is not None
        if has_them and scope.size > _WORTH_KEEPING * work:
            whole.solve(turn)
        else:
            own = Solution(scope)
            own.solve(turn)
            self._own = own

    def _answer(self, state: State, ask: Callable[[], T]) -> T:
        with suppress(UnsolvedError):
            return ask()
        with self._solving:
            while True:
                try:
                    return ask()
                except UnsolvedError as lacking:
                    self._solve_for(state, lacking)

    def chance(self, state: State) -> float:
        return self._answer(state, lambda: self._strategy.chance(state))

    def pick(self, state: State, legal: Sequence[int]) -> int:
        return self._answer(state, lambda: self._strategy.pick(state, legal))
