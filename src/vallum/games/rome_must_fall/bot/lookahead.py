"""The chance of reaching an aim at any step of a turn, given the next turn's prospects. NumPy alone does it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import permutations
from math import fsum

import numpy as np
from numpy.typing import NDArray

from vallum.engine import hooks
from vallum.engine.codes import Journal
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    BLACK_ROLLS,
    CUBE_COUNTS,
    HELD,
    LOST,
    LOST_WITHOUT_CUBE,
    MARK_SHIFTS,
    RED_DICE,
    Boards,
    Chances,
    Model,
    Prospects,
    board_of,
    marks_on,
    stands,
)
from vallum.games.rome_must_fall.bot.hands import FACES, SIXES, Hand, following, hand_of, throws_of_assignments
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import (
    DICE,
    MOST_CUBES,
    MOST_RED_DICE,
    SIDES,
    TRACKERS,
    TRIBES,
    TURNS,
    Ability,
    Colour,
    Phase,
    State,
    Verb,
)
from vallum.jit.bits import has, members

ANY_DICE = (0,) * TRACKERS
_OUT_OF_REACH = CUBE_COUNTS  # a shortfall that no reserve can make up
_HOPELESS = SIX + MOST_CUBES  # a strength
_MOST_KEPT = 128


@cache
def _shortfalls(die: int) -> NDArray[np.intp]:
    """By black roll and strength, for that die or for 0 each die: by how much it falls short."""
    blacks, strengths, dice = np.ix_(range(1, SIDES[Colour.BLACK] + 1), range(_HOPELESS + 1), [die] if die else FACES)
    return np.asarray(np.clip(strengths + blacks + 1 - dice, 0, _OUT_OF_REACH))


@cache
def _rows(branches: int) -> NDArray[np.intp]:
    """By cubes and shortfall: the row of holding, or of losing where the cubes do not suffice."""
    cubes, short = np.ogrid[:CUBE_COUNTS, : _OUT_OF_REACH + 1]
    lost = LOST * CUBE_COUNTS + cubes
    if branches > LOST_WITHOUT_CUBE:
        lost = np.where(cubes, lost - 1, LOST_WITHOUT_CUBE * CUBE_COUNTS)
    return np.where(short <= cubes, HELD * CUBE_COUNTS + cubes - short, lost)


def _face(later: Chances, strengths: Boards, die: int, reserves: slice) -> Chances:
    """One attack backwards. Values go by node, cubes, and the dice of the attacks that are left."""
    ends = later.reshape(len(strengths), -1, later.shape[-1])
    by_shortfall = ends.take(_rows(len(later) // len(strengths))[reserves], axis=1)
    np.maximum(by_shortfall[:, :, 1:-1], by_shortfall[:, :, -1:], out=by_shortfall[:, :, 1:-1])
    nodes, cubes, shortfalls, rest = by_shortfall.shape
    starts = np.arange(0, nodes * cubes * shortfalls, shortfalls).reshape(nodes, cubes, 1)
    by_roll = starts + _shortfalls(die).take(strengths, axis=1, mode="clip")[:, :, None]
    # A matrix product could do this, but BLAS rounds differently from one processor to another.
    return np.asarray(by_shortfall.reshape(-1, rest).take(by_roll, axis=0).sum(axis=0)).reshape(nodes, cubes, -1)


@cache
def _with_sixes(dice: int, sixes: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The assignments of the last few dice that leave room for so many sixes; and their places among those tried."""
    if not dice:
        return np.zeros(1, np.intp), np.zeros(1, np.intp)
    tried = (np.arange(SIX)[:, None] * SIX ** (dice - 1) + _with_sixes(dice - 1, sixes)[0]).ravel()
    places = np.flatnonzero(sum(tried // SIX**digit % SIX < SIX - 1 for digit in range(dice)) <= DICE - sixes)
    return tried[places], places


@cache
def _by_throw(sixes: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The places of the assignments with so many sixes, with each throw's together; and where each throw's begin."""
    assignments, places = _with_sixes(DICE, sixes)
    throws = throws_of_assignments()[assignments]
    order = np.argsort(throws, kind="stable")
    return places[order], np.searchsorted(throws[order], range(throws.max() + 1))


@lru_cache(maxsize=1024)
def _orders(values: tuple[int, ...]) -> NDArray[np.int64]:
    return np.array(sorted(set(permutations(values))), np.int64)


@lru_cache(maxsize=256)
def after_pair(board: int) -> list[int]:
    """What Glory can make of a board for two sixes."""
    erasing = has(board >> ABILITIES, Ability.ROMAN_OFFENSIVE)
    erased = [board - (1 << MARK_SHIFTS[tribe]) for tribe in members(TRIBES) if erasing and marks_on(board, tribe)]
    return erased + [board - (1 << RED_DICE)] * (board >> RED_DICE > 0)


class Lookahead:
    """For one turn of one sheet. It remembers what it has worked out, so it is best kept for the whole turn."""

    def __init__(self, model: Model, aim: int, turn: int, prospects: Prospects) -> None:
        self.model, self.aim, self.turn, self._prospects = model, aim, turn, prospects
        self._later_attacks: dict[tuple[int, tuple[int, ...], int], tuple[Chances, Boards]] = {}
        self._assignments = lru_cache(64)(self._face_attacks)
        self._throws = lru_cache(256)(self._best_by_throw)
        self._glory = lru_cache(1 << 14)(self._with_glory)
        self._hand = lru_cache(1 << 14)(self._with_adjustments)

    def _afterwards(self, boards: Boards) -> Chances:
        chances, alive = np.zeros((len(boards), CUBE_COUNTS), np.float32), stands(boards)
        boards = boards - (np.maximum(0, (boards >> RED_DICE) - MOST_RED_DICE) << RED_DICE)
        if alive.any():
            chances[alive] = 1 if self.turn == TURNS else self._prospects(self.turn + 1, boards[alive])
        return chances

    def _face_later_attacks(self, roots: list[int], dice: tuple[int, ...], sixes: int) -> None:
        """For boards whose attacks can end in the same ways."""
        model, boards, strengths = self.model, np.array(roots, np.int64), []
        for tracker in model.order[TRACKERS - len(dice) :]:
            strengths.append(model.strength(self.turn, boards, tracker))
            lost = model.after_loss(boards, tracker)
            third = [lost + (1 << RED_DICE)] if model.takes_cube[tracker, marks_on(roots[0], tracker)] else []
            boards = np.array([boards, lost, *third]).T.ravel()
        values = self._afterwards(boards)[..., None]
        for level in range(len(dice) - 1, 0, -1):
            values = _face(values, strengths[level], dice[level], slice(None))
            if sixes:
                values = values.take(_with_sixes(DICE - level, sixes)[1], axis=2)
        for root, own in zip(roots, values.reshape(len(roots), -1, *values.shape[1:]), strict=True):
            self._later_attacks[root, dice, sixes] = own, strengths[0][:1]

    def _prepare(self, boards: Iterable[int], dice: tuple[int, ...], sixes: int) -> None:
        """Several boards together cost little more than one."""
        if len(self._later_attacks) > _MOST_KEPT:
            self._later_attacks.clear()
        alike = defaultdict(list)
        for board in boards:
            if (board, dice, sixes) not in self._later_attacks:
                alike[*(self.model.takes_cube[each, marks_on(board, each)] for each in range(TRACKERS))].append(board)
        for roots in alike.values():
            self._face_later_attacks(roots, dice, sixes)

    def _face_attacks(self, board: int, cubes: int, dice: tuple[int, ...], sixes: int) -> Chances:
        """For the last so many attacks with these dice. A 0 is any die, and gives the result a digit in base 6.

        A board that Glory has improved needs only the assignments with the sixes that were spent.
        """
        self._prepare([board], dice, sixes)
        values = _face(*self._later_attacks[board, dice, sixes], dice[0], slice(cubes, cubes + 1))[0, 0]
        return np.asarray(values / np.float32(BLACK_ROLLS / 3 ** (TRACKERS - len(dice))))

    def _best_by_throw(self, board: int, cubes: int, sixes: int) -> list[float]:
        order, starts = _by_throw(sixes)
        return list(np.maximum.reduceat(self._assignments(board, cubes, ANY_DICE, sixes).take(order), starts).tolist())

    def _with_glory(self, board: int, cubes: int, throw: int, spent: int) -> float:
        sixes, chances = SIXES[throw], [self._throws(board, cubes, spent - spent % 2)[throw]]
        if sixes > spent and cubes < MOST_CUBES:
            chances.append(self._glory(board, cubes + 1, throw, spent + 1))
        if sixes > spent + 1:
            better = after_pair(board)
            self._prepare(better, ANY_DICE, spent - spent % 2 + 2)
            chances += [self._glory(each, cubes, throw, spent + 2) for each in better]
        return max(chances)

    def _with_adjustments(self, board: int, cubes: int, hand: Hand, spent: int) -> float:
        chances = [self._hand(board, cubes, each, spent) for each in following(hand)]
        if hand.rolling:
            return fsum(chances) / len(chances)
        return max([self._glory(board, cubes, hand.throw, spent), *chances])

    def best_assignment(self, state: State) -> tuple[dict[int, int], float]:
        """Of the dice in hand as they are: a die for each tracker that has none, and the chance with that."""
        order = self.model.order
        free = [place for place, tracker in enumerate(order) if not state.assigned[tracker]]
        orders = _orders(tuple(sorted(value for _, value in hand_of(state).dice)))
        dice = np.tile([state.assigned[tracker] for tracker in order], (len(orders), 1))
        dice[:, free] = orders
        chances = self._assignments(board_of(state, self.aim), state.cubes, ANY_DICE, 0)
        chances = chances.reshape([SIX] * DICE)[*(dice.T - 1)]
        best = dice[chances.argmax()]
        return {order[place]: int(best[place]) for place in free}, float(chances.max())

    def chance(self, state: State) -> float:
        """In this turn, or at the very start of the next."""
        board, cubes = board_of(state, self.aim), state.cubes
        if state.outcome or state.turn > self.turn or not stands(board):
            return float(self._afterwards(np.array([board], np.int64))[0, cubes])
        if state.phase == Phase.HOLD:
            return max(self.options(state, [Verb.HOLD, Verb.YIELD]).values())
        if state.phase == Phase.ATTACK:
            dice = tuple(state.assigned[tracker] for tracker in self.model.order[state.resolved :])
            return float(self._assignments(board, cubes, dice, 0)[0])
        if state.phase == Phase.ASSIGN:
            return self.best_assignment(state)[1]
        if state.phase == Phase.ROLL and has(state.abilities, Ability.MANPOWER_POOL):
            cubes = min(MOST_CUBES, cubes + 1)
        return self._hand(board, cubes, hand_of(state), state.sixes_spent)

    def options(self, state: State, moves: Iterable[int]) -> dict[int, float]:
        """The chance after each move, which the rules themselves make."""
        after, before, journal, chances = state.copy(), state.snapshot(), Journal(), {}
        for move in moves:
            after.restore(before)
            hooks.apply(after, journal, move)
            chances[move] = self.chance(after)
        return chances
