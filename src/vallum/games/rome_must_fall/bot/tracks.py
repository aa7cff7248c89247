"""A reduced solve: what each tracker will cost by itself, if dice and cubes could be bought at fixed prices.

That takes a few milliseconds for any sheet. It tells the estimate what lies ahead on a track better than the icons can.
Costs are in pips of a die. Nobody knows the right prices, so everything is worked out for several lists of them, and
the network learns what to make of the results.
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
from vallum.games.rome_must_fall.rules.state import (
    ALL_ABILITIES,
    FATAL_FIRES,
    RAIDERS,
    TRACKERS,
    TRIBES,
    TURNS,
    Ability,
)


class Prices(NamedTuple):
    fire: float
    cube: float = 1.5
    ability: float = 1  # as a multiple of the usual price, and so is the next
    red_die: float = 1
    erasing: float = 0.25  # its chance in a turn
    demand: float = 0  # by how much dice are dearer in a turn whose attacks are stronger by one in all
    follows_target: bool = False  # whether a raid's +1 is priced at its tribe's own mark, and not at the first


PRICE_LISTS = (
    Prices(4),
    Prices(9),
    Prices(20),
    Prices(3.5, erasing=0.5, ability=0.6, demand=0.08, follows_target=True),
    Prices(6, erasing=0.5, follows_target=True),
    Prices(6, cube=2.2, ability=1.8, red_die=1.8, demand=0.08, follows_target=True),
    Prices(12, cube=1.8, erasing=0.4, ability=1.2, red_die=0.6, demand=0.14, follows_target=True),
    Prices(30, cube=3, ability=3, red_die=2.5, demand=0.08, follows_target=True),
)
PRICES = Prices(*np.array(PRICE_LISTS, np.float32).T)
"""The same, with an array for each field."""
_EACH_LIST = np.arange(len(PRICE_LISTS))
_FIRES_LIT = np.array([0, 1, 2.2, 3.8, 7], np.float32)  # in fire prices: each is worse than the last
_DIE_PRICES = (0, 0.5, 1.3, 2.4, 3.6, 4.6)
_MOST_CUBES_BOUGHT = 4
_ABILITY_PRICES = (1.5, 0.8, 1.8, 1.5)  # for each turn without it
_RED_DIE_PRICE, _RED_DIE_TURNS = 1.5, 5
_ERASING_PRICE = 2.5
_USUAL_DEMAND, _MOST_EXTRA_DEMAND = 12, 5
_HOPELESS, _MOST_BONUS = 10, 8
_STEPS_A_PIP, _MOST_STEPS = 8, 1400
EACH_TRACKER = np.arange(TRACKERS)
IS_RAIDER = (RAIDERS >> EACH_TRACKER & 1).astype(bool)
SHIFTS = np.array(MARK_SHIFTS, np.int64)


@cache
def _attack_costs() -> Chances:
    """By strength, what a loss would cost and prices: the cost of an attack, with the best die and use of cubes."""
    blacks, dice, strengths, losses = np.ix_(range(1, 4), range(1, 7), range(_HOPELESS + 1), range(_MOST_STEPS + 1))
    short, tables = np.maximum(0, strengths + blacks + 1 - dice), {}
    for cube in {prices.cube for prices in PRICE_LISTS}:
        costs = np.minimum(np.where(short > _MOST_CUBES_BOUGHT, np.inf, short * cube), losses / _STEPS_A_PIP)
        tables[cube] = (costs.sum(axis=0) / 3 + np.reshape(_DIE_PRICES, (-1, 1, 1))).min(axis=0)
    return np.stack([tables[prices.cube] for prices in PRICE_LISTS], axis=-1, dtype=np.float32)


class Costs(NamedTuple):
    """In one turn. Each has a row for each standing, and a column for each list of prices."""

    to_the_end: Chances
    of_a_loss: Chances


class Tracks:
    """A tracker's *standing* is what matters to it of a board, as one number.

    Its `parts` are the tracker, its marks, its bonus, the fires, whether its abilities are gone and whether Glory can
    erase. A raider has neither bonus nor abilities. In their place it has the marks and the abilities of its *target*,
    which is the tribe that it strengthens most.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.lengths = model, (model.added >> SHIFTS[:, None] & 1).sum(axis=1)
        given = model.bonuses.max(axis=1)
        self.targets = np.where(IS_RAIDER, given.argmax(axis=1), EACH_TRACKER)
        self._most = np.where(IS_RAIDER, self.lengths[self.targets], np.minimum(_MOST_BONUS, given.sum(axis=0)))
        self.shape = (TRACKERS, int(self.lengths.max()) + 1, int(self._most.max()) + 1, FATAL_FIRES, 2, 2)
        self.abilities_lost = (~model.kept >> ABILITIES & ALL_ABILITIES)[:, : self.shape[1]]
        self._own_abilities = np.bitwise_or.reduce(self.abilities_lost, axis=1)[self.targets]

        tracker, mark, bonus, *_ = np.indices(self.shape, sparse=True)
        occurs = np.broadcast_to((mark <= self.lengths[tracker]) & (bonus <= self._most[tracker]), self.shape)
        self._numbers = np.cumsum(occurs, dtype=np.intp).reshape(self.shape) - 1
        self.parts = np.array(np.nonzero(occurs))
        self.own_bonus = np.where(IS_RAIDER[self.parts[0]], 0, self.parts[2])
        self._read_losses()
        self._read_raids()
        nothing = np.zeros((self.parts.shape[1], len(PRICE_LISTS)), np.float32)
        self._costs = {TURNS + 1: Costs(nothing, nothing)}

    def _read_losses(self) -> None:
        model, (tracker, mark, bonus, fires, gone, erasing) = self.model, self.parts
        added, lost = model.added[tracker, mark], self.abilities_lost[tracker, mark] * (1 - gone)
        lit = np.minimum(FATAL_FIRES, fires + (added >> FIRES & FIELD))
        is_last = (lost > 0) & (np.cumsum(self.abilities_lost[:, ::-1], axis=1)[:, ::-1][tracker, mark] == lost)
        still_erasing = erasing & ~(lost >> Ability.ROMAN_OFFENSIVE)
        next_mark, burning = np.minimum(mark + 1, self.lengths[tracker]), np.minimum(lit, FATAL_FIRES - 1)
        self.after_loss = self._numbers[tracker, next_mark, bonus, burning, gone | is_last, still_erasing]
        erased = np.maximum(0, mark - (erasing & TRIBES >> tracker))
        self.after_erasing = self._numbers[tracker, erased, bonus, fires, gone, erasing]

        fire = (_FIRES_LIT[lit] - _FIRES_LIT[fires])[:, None] * PRICES.fire
        self._at_once = fire + model.takes_cube[tracker, mark, None].astype(np.float32) * PRICES.cube
        each_turn = sum(price * (lost >> ability & 1) for ability, price in enumerate(_ABILITY_PRICES))
        self._each_turn = np.asarray(each_turn, np.float32)[:, None] * PRICES.ability
        self._reddening = (_RED_DIE_PRICE * (added >> RED_DICE)).astype(np.float32)[:, None] * PRICES.red_die

    def _read_raids(self) -> None:
        """A raid's +1 costs what it costs that tribe, as if the tribe stayed where it is."""
        bonuses, (tracker, mark, target_mark, fires, gone, erasing) = self.model.bonuses, self.parts
        next_mark = np.minimum(mark + 1, self.lengths[tracker])
        tribe = (bonuses[tracker, next_mark] - bonuses[tracker, mark]).argmax(axis=-1)
        is_target = IS_RAIDER[tracker] & (tribe == self.targets[tracker])

        def costs_of_tribe(own_mark: Any) -> Any:
            bonus = np.minimum(bonuses[tracker, own_mark, tribe], self._most[tribe])
            followed = self._numbers[
                tribe, np.where(is_target, target_mark, 1), bonus, fires, gone * is_target, erasing
            ]
            standings = np.where(
                PRICES.follows_target, followed[:, None], self._numbers[tribe, 1, bonus, 1, 0, 0, None]
            )
            return standings * len(PRICE_LISTS) + _EACH_LIST

        self._weaker, self._stronger = costs_of_tribe(mark), costs_of_tribe(next_mark)

    def bonuses(self, marks: Boards) -> Boards:
        """A row for each board's marks, and a column for each tracker."""
        return np.asarray(self.model.bonuses[SEA, marks[:, SEA]] + self.model.bonuses[HUNS, marks[:, HUNS]])

    def standings(self, boards: Boards) -> Any:
        """A row for each board, and a column for each tracker."""
        column = boards[:, None]
        marks, held = column >> SHIFTS & FIELD, column >> ABILITIES
        bonuses = np.where(IS_RAIDER, marks[:, self.targets], np.minimum(self.bonuses(marks), _MOST_BONUS))
        gone = 1 * (held & self._own_abilities == 0)
        fires, erasing = column >> FIRES & FIELD, held >> Ability.ROMAN_OFFENSIVE & 1
        return self._numbers[EACH_TRACKER, marks, bonuses, fires, gone, erasing]

    def costs(self, turn: int) -> Costs:
        if turn not in self._costs:
            self._costs[turn] = self._before(turn, self.costs(turn + 1).to_the_end)
        return self._costs[turn]

    def _before(self, turn: int, later: Chances) -> Costs:
        left, strengths = TURNS - turn, self.model.timelines[:, turn - 1]
        lasting = self._each_turn * left + self._reddening * min(left, _RED_DIE_TURNS)
        harm = self._at_once + lasting + (later.take(self._stronger) - later.take(self._weaker))
        loss = np.maximum(0, later.take(self.after_loss, 0) - later + harm)
        extra = min(_MOST_EXTRA_DEMAND, max(-_MOST_EXTRA_DEMAND, int(strengths.sum()) - _USUAL_DEMAND))
        dearness = 1 + PRICES.demand * extra
        strength = np.minimum(_HOPELESS, strengths[self.parts[0]] + self.own_bonus).astype(np.intp)[:, None]
        steps = np.minimum(_MOST_STEPS, loss * (_STEPS_A_PIP / dearness) + 0.5).astype(np.intp)
        places = (strength * (_MOST_STEPS + 1) + steps) * len(PRICE_LISTS) + _EACH_LIST
        costs = later + dearness * _attack_costs().take(places)
        saved = costs - costs.take(self.after_erasing, 0) - _ERASING_PRICE
        return Costs(costs - PRICES.erasing * np.maximum(0, saved), loss)


tracks_of = lru_cache(maxsize=8)(Tracks)
