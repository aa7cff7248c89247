"""A reduced solve: what each tracker will cost by itself, if dice and cubes could be bought at fixed prices.

That takes a millisecond for any sheet. It tells the estimate what lies ahead on a track better than the icons can.
Costs are in pips of a die. The prices are rough, since the network learns what to make of the results.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    FIELD,
    FIRES,
    HUNS,
    MARK_SHIFTS,
    RED_DICE,
    SEA,
    Boards,
    Chances,
    Model,
)
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, FATAL_FIRES, TRACKERS, TRIBES, TURNS, Ability

FIRE_PRICES = (4, 9, 20)  # everything is worked out for each of these
_FIRES_LIT = np.array([0, 1, 2.2, 3.8, 7], np.float32)  # in fire prices: each is worse than the last
_DIE_PRICES = (0, 0.5, 1.3, 2.4, 3.6, 4.6)
_CUBE_PRICE, _MOST_CUBES_BOUGHT = 1.5, 4
_ABILITY_PRICES = (1.5, 0.8, 1.8, 1.5)  # for each turn without it
_RED_DIE_PRICE, _RED_DIE_TURNS = 1.5, 5
_ERASING_PRICE, _ERASING_CHANCE = 2.5, 0.25
_HOPELESS, _MOST_BONUS = 10, 8
_STEPS_A_PIP, _MOST_STEPS = 8, 1400
EACH_TRACKER = np.arange(TRACKERS)
SHIFTS = np.array(MARK_SHIFTS, np.int64)


@cache
def _attack_costs() -> Chances:
    """By strength and by what a loss would cost: the cost of an attack, with the best die and the best use of cubes."""
    blacks, dice, strengths, losses = np.ix_(range(1, 4), range(1, 7), range(_HOPELESS + 1), range(_MOST_STEPS + 1))
    short = np.maximum(0, strengths + blacks + 1 - dice)
    costs = np.minimum(np.where(short > _MOST_CUBES_BOUGHT, np.inf, short * _CUBE_PRICE), losses / _STEPS_A_PIP)
    return np.asarray((costs.sum(axis=0) / 3 + np.reshape(_DIE_PRICES, (-1, 1, 1))).min(axis=0), np.float32)


class Costs(NamedTuple):
    """In one turn. Each has a row for each standing, and a column for each price of a fire."""

    to_the_end: Chances
    of_a_loss: Chances


class Tracks:
    """A tracker's *standing* is what matters to it of a board, as one number.

    It is the tracker, its marks, its bonus, the fires, whether its abilities are gone and whether Glory can erase.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.lengths = model, (model.added >> SHIFTS[:, None] & 1).sum(axis=1)
        marks = int(self.lengths.max()) + 1
        bonuses = min(_MOST_BONUS, int(model.bonuses.max(axis=1).sum(axis=0).max())) + 1
        self.shape = (TRACKERS, marks, bonuses, FATAL_FIRES, 2, 2)
        self.abilities_lost = (~model.kept >> ABILITIES & ALL_ABILITIES)[:, :marks]
        self._own_abilities = np.bitwise_or.reduce(self.abilities_lost, axis=1)

        tracker, mark, bonus, fires, gone, erasing = self._grid = np.indices(self.shape, sparse=True)
        added, lost = model.added[tracker, mark], self.abilities_lost[tracker, mark] * (1 - gone)
        lit = np.minimum(FATAL_FIRES, fires + (added >> FIRES & FIELD))
        is_last = (lost > 0) & (np.cumsum(self.abilities_lost[:, ::-1], axis=1)[:, ::-1][tracker, mark] == lost)
        still_erasing = erasing & ~(lost >> Ability.ROMAN_OFFENSIVE)
        next_mark, burning = np.minimum(mark + 1, self.lengths[tracker]), np.minimum(lit, FATAL_FIRES - 1)
        self._after_loss = self._number(tracker, next_mark, bonus, burning, gone | is_last, still_erasing)
        erased = np.maximum(0, mark - (erasing & TRIBES >> tracker))
        self._after_erasing = self._number(tracker, erased, bonus, fires, gone, erasing)

        fire = (_FIRES_LIT[lit] - _FIRES_LIT[fires])[..., None] * np.array(FIRE_PRICES)
        self._at_once = (fire + _CUBE_PRICE * model.takes_cube[tracker, mark, None]).astype(np.float32)
        each_turn = sum(price * (lost >> ability & 1) for ability, price in enumerate(_ABILITY_PRICES))
        self._each_turn = np.asarray(each_turn, np.float32)[..., None]
        self._reddening = (_RED_DIE_PRICE * (added >> RED_DICE)).astype(np.float32)[..., None]

        # A raid's +1 costs what it costs that tribe at its first mark.
        later = model.bonuses[tracker, next_mark]
        tribe = (later - model.bonuses[tracker, mark]).argmax(axis=-1)
        self._weaker, self._stronger = (
            self._number(tribe, 1, np.minimum(model.bonuses[tracker, each, tribe], bonuses - 1), 1, 0, 0)
            for each in (mark, next_mark)
        )
        nothing = np.zeros((np.prod(self.shape), len(FIRE_PRICES)), np.float32)
        self._costs = {TURNS + 1: Costs(nothing, nothing)}

    def _number(self, *parts: Any) -> Any:
        number = 0
        for part, size in zip(parts, self.shape, strict=True):
            number = number * size + part
        return np.asarray(number, np.intp)

    def bonuses(self, marks: Boards) -> Boards:
        """A row for each board's marks, and a column for each tracker."""
        return np.asarray(self.model.bonuses[SEA, marks[:, SEA]] + self.model.bonuses[HUNS, marks[:, HUNS]])

    def standings(self, boards: Boards) -> Any:
        """A row for each board, and a column for each tracker."""
        column = boards[:, None]
        marks, held = column >> SHIFTS & FIELD, column >> ABILITIES
        bonuses, gone = np.minimum(self.bonuses(marks), self.shape[2] - 1), held & self._own_abilities == 0
        fires, erasing = column >> FIRES & FIELD, held >> Ability.ROMAN_OFFENSIVE & 1
        return self._number(EACH_TRACKER, marks, bonuses, fires, gone, erasing)

    def costs(self, turn: int) -> Costs:
        if turn not in self._costs:
            self._costs[turn] = self._before(turn, self.costs(turn + 1).to_the_end)
        return self._costs[turn]

    def _before(self, turn: int, later: Chances) -> Costs:
        left, held, tracker, bonus = TURNS - turn, later.reshape(*self.shape, -1), self._grid[0], self._grid[2]
        lasting = self._each_turn * left + self._reddening * min(left, _RED_DIE_TURNS)
        harm = self._at_once + lasting + (later.take(self._stronger, 0) - later.take(self._weaker, 0))
        loss = np.maximum(0, later.take(self._after_loss, 0) - held + harm)
        strength = np.minimum(_HOPELESS, self.model.timelines[tracker, turn - 1] + bonus).astype(np.intp)[..., None]
        steps = np.minimum(_MOST_STEPS, loss * _STEPS_A_PIP + 0.5).astype(np.intp)
        costs = (held + _attack_costs().take(strength * (_MOST_STEPS + 1) + steps)).reshape(later.shape)
        saved = costs - costs.take(self._after_erasing.ravel(), 0) - _ERASING_PRICE
        return Costs(costs - _ERASING_CHANCE * np.maximum(0, saved), loss.reshape(later.shape))


tracks_of = lru_cache(maxsize=8)(Tracks)
