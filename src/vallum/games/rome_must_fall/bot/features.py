"""What the estimate knows of a board. It names no tracker and no mark, so that it carries over to any sheet."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from vallum.games.rome_must_fall.bot.boards import ABILITIES, FIELD, FIRES, RED_DICE, Boards, Chances, Model
from vallum.games.rome_must_fall.bot.tracks import (
    EACH_TRACKER,
    IS_RAIDER,
    PRICE_LISTS,
    PRICES,
    SHIFTS,
    Tracks,
    tracks_of,
)
from vallum.games.rome_must_fall.rules.notation import ABILITY
from vallum.games.rome_must_fall.rules.state import FATAL_FIRES, RAIDERS, TRACKERS, TURNS

AHEAD, FAR_AHEAD = 2, 4  # losses whose icons are looked at
SPARE = 5
STRONGEST = 8
_USUAL_COST = 3  # of one attack
_ICONS = ("fires", "red die", "cube", "bonus", *ABILITY.names.values())
_WHEN = ("now", "in the next turn", "in the turn after", "on average")
_PLAIN = 3  # the first lists of prices, which differ only in fires
FIRE_PRICES = [prices.fire for prices in PRICE_LISTS[:_PLAIN]]
_LISTS = [f"at prices {number + 1}" for number in range(_PLAIN, len(PRICE_LISTS))]
_TWO_LISTS = [4, 6]
_SPANS = (1, 3, 6)  # of turns
_COSTS = [f"{cost} with fires at {price}" for cost in ("cost to the end", "cost a turn") for price in FIRE_PRICES]

# These come first, and are all that the second network reads.
BASICS_OF_TRACKER = [
    *(f"loss {loss + 1} costs {icon}" for loss in range(AHEAD) for icon in _ICONS),
    "is a raid",
    "place in the order",
    "has marks",
    "its last mark lit a fire",
    *(f"{spare} losses bring {end}" for end in ("a fire", "the end") for spare in range(1, SPARE + 1)),
    *(f"strength at least {strength}" for strength in range(1, STRONGEST)),
    *(f"strength {when}" for when in _WHEN[1:]),
    *(f"losses to come with a {die}" for die in (2, 4, 6)),
    *_COSTS,
    *(f"cost of a loss with fires at {price}" for price in FIRE_PRICES),
    *(f"beside {fires} fires" for fires in range(FATAL_FIRES)),
    "can be erased",
    "turns to go",
    "one turn's share of them",
]
BASICS_OF_BOARD = [
    "turns left",
    *(f"turn {turn + 1}" for turn in range(TURNS)),
    *(f"{fires} fires" for fires in range(FATAL_FIRES)),
    *ABILITY.names.values(),
    *(f"turns left with {ability}" for ability in ABILITY.names.values()),
    *(f"total {cost}" for cost in _COSTS),
    *(f"total strength {when}" for when in _WHEN),
]
_MORE_COSTS = [f"{cost} {prices}" for cost in ("cost to the end", "cost a turn") for prices in _LISTS]
_OTHER_COSTS = ["a second loss", "the last loss", *(f"{span} turns" for span in _SPANS)]
_TIMES = [f"in {turns} turns" for turns in range(TURNS)]
OF_TRACKER = [
    *BASICS_OF_TRACKER,
    *(f"loss {loss + 1} costs {icon}" for loss in range(AHEAD, FAR_AHEAD) for icon in _ICONS),
    *_MORE_COSTS,
    *(f"cost of a loss {prices}" for prices in _LISTS),
    *(f"cost of {what} at prices {number + 1}" for what in _OTHER_COSTS for number in _TWO_LISTS),
    *(f"strength {when}" for when in _TIMES),
    *(f"all timelines {when}" for when in _TIMES),
    *(f"{marks} marks" for marks in (1, 2)),
    "attacks first",
    "attacks last",
    "its abilities are gone",
    "raiders whose target it is",
    "its target's strength on average",
]
OF_BOARD = [
    *BASICS_OF_BOARD,
    *(f"total {cost}" for cost in _MORE_COSTS),
    *(f"total strength {when}" for when in _TIMES),
]
_MORE_OWN_COSTS = slice(OF_TRACKER.index(_MORE_COSTS[0]), OF_TRACKER.index(_MORE_COSTS[-1]) + 1)
_TIMELINE = slice(OF_TRACKER.index(f"strength {_TIMES[0]}"), OF_TRACKER.index(f"strength {_TIMES[-1]}") + 1)
_STRENGTHS = slice(OF_TRACKER.index(f"strength {_WHEN[1]}"), OF_TRACKER.index(f"strength {_WHEN[-1]}") + 1)
_OWN_COSTS = slice(OF_TRACKER.index(_COSTS[0]), OF_TRACKER.index(_COSTS[-1]) + 1)


class Description(NamedTuple):
    """Boards of one turn share most of their trackers' standings, so each of those is described once."""

    of_board: Chances
    of_standing: Chances
    standings: Any  # for each board and tracker, a row of `of_standing`


@lru_cache(maxsize=8)
def _icons_ahead(tracks: Tracks) -> tuple[Chances, Chances, Any]:
    """By tracker, mark and whether its abilities are gone: the first features, and the icons after those.

    And by tracker and mark, the fires of its next losses.
    """
    model, (tracker, mark, gone, loss) = tracks.model, np.indices((*tracks.shape[:2], 2, SPARE), sparse=True)
    at, after = (np.minimum(mark + loss + step, tracks.lengths[tracker]) for step in range(2))
    bonuses, fires = model.bonuses.sum(axis=2), model.added >> FIRES & FIELD
    icons = [fires[tracker, at] / 2, model.added[tracker, at] >> RED_DICE, model.takes_cube[tracker, at]]
    icons += [bonuses[tracker, after] - bonuses[tracker, at]]
    icons += [(tracks.abilities_lost[tracker, at] >> ability & 1) * (1 - gone) for ability in ABILITY.names]
    columns = [icon[..., ahead : ahead + 1] for ahead in range(AHEAD) for icon in icons]
    columns += [RAIDERS >> tracker & 1, np.argsort(model.order)[tracker] / TRACKERS, mark > 0]
    columns += [(mark > 0) & (fires[tracker, mark - 1] > 0)]
    lit = np.cumsum(fires[tracker, at], axis=-1)[:, :, 0]
    far = [icon[..., ahead : ahead + 1] for ahead in range(AHEAD, FAR_AHEAD) for icon in icons]
    first, later = (np.concatenate(np.broadcast_arrays(*each), axis=-1, dtype=np.float32) for each in (columns, far))
    return first, later, lit


@lru_cache(maxsize=32)
def _strengths(tracks: Tracks, turn: int) -> Chances:
    """By tracker and bonus."""
    coming = tracks.model.timelines[:, None, turn - 1 :] + np.arange(tracks.shape[2])[:, None]
    left = coming.shape[2]
    soon = [(coming[..., ahead] - 2) / 3 if ahead < left else 0 * coming[..., 0] for ahead in (1, 2)]
    losses = [np.minimum(3, np.maximum(0, coming + 4 - die)).sum(axis=2) / 18 for die in (2, 4, 6)]
    levels = [coming[..., 0] >= strength for strength in range(1, STRONGEST)]
    return np.stack([*levels, *soon, (coming.sum(axis=2) / left - 2) / 3, *losses], axis=2, dtype=np.float32)


def _one_hot(values: Any, count: int) -> Any:
    return values[:, None] == np.arange(count)


def _squeezed(costs: Chances) -> Any:
    """To lie between 0 and 2."""
    return 2 * costs / (costs + PRICES.fire)


def _of_standings(tracks: Tracks, turn: int, standings: Any) -> Chances:
    (tracker, mark, _, fires, gone, erasing), bonus = tracks.parts[:, standings], tracks.own_bonus[standings]
    (icons, far_icons, lit), left, model = _icons_ahead(tracks), TURNS + 1 - turn, tracks.model
    lit, costs = lit[tracker, mark], tracks.costs(turn)
    to_the_end, of_a_loss = costs.to_the_end[standings], _squeezed(costs.of_a_loss[standings])
    extra = to_the_end - _USUAL_COST * left
    in_all, a_turn = np.minimum(6, extra / 20), np.minimum(6, extra / (3 * left))
    basics = [
        icons[tracker, mark, gone],
        lit > 0,
        lit + fires[:, None] >= FATAL_FIRES,
        _strengths(tracks, turn)[tracker, bonus],
        in_all[:, :_PLAIN],
        a_turn[:, :_PLAIN],
        of_a_loss[:, :_PLAIN],
        _one_hot(fires, FATAL_FIRES),
        erasing[:, None],
        np.full((len(standings), 2), [left / 6 - 1, 1 / left]),
    ]
    coming, to_come = np.zeros((TRACKERS, TURNS), np.int64), np.arange(TURNS) < left
    coming[:, :left] = model.timelines[:, turn - 1 :] - 2
    others = [_squeezed(costs.of_a_loss[each[standings]]) for each in (tracks.after_loss, tracks.after_erasing)]
    for span in _SPANS:
        in_span = to_the_end - tracks.costs(min(TURNS + 1, turn + span)).to_the_end[standings]
        others.append(np.clip(in_span / (_USUAL_COST * span) - 1, -6, 6))
    more = [
        far_icons[tracker, mark, gone],
        in_all[:, _PLAIN:],
        a_turn[:, _PLAIN:],
        of_a_loss[:, _PLAIN:],
        *(each[:, _TWO_LISTS] for each in others),
        (coming[tracker] + bonus[:, None] * to_come) / 4,
        np.full((len(standings), TURNS), coming.sum(axis=0) / 8),
        mark[:, None] == (1, 2),
        tracker[:, None] == (model.order[0], model.order[-1]),
        gone[:, None],
        (tracker[:, None] == tracks.targets[IS_RAIDER]).sum(axis=1, keepdims=True),
        coming.sum(axis=1, keepdims=True)[tracks.targets[tracker]] / left,
    ]
    return np.concatenate([*basics, *more], axis=1, dtype=np.float32)


def describe(model: Model, turn: int, boards: Boards) -> Description:
    """The red dice are left out, as the estimate answers for every count of them."""
    tracks, left = tracks_of(model), (TURNS + 1 - turn) / 6
    distinct, standings = np.unique(tracks.standings(boards).ravel(), return_inverse=True)
    standings, of_standing = standings.reshape(-1, TRACKERS), _of_standings(tracks, turn, distinct)
    summed = _OWN_COSTS, _STRENGTHS, _MORE_OWN_COSTS, _TIMELINE
    totals = [sum_over_trackers(of_standing[:, part], standings) / 2 for part in summed]
    now = model.timelines[EACH_TRACKER, turn - 1] + tracks.bonuses(boards[:, None] >> SHIFTS & FIELD)
    held = boards[:, None] >> ABILITIES + np.arange(len(ABILITY)) & 1
    columns = [
        np.full((len(boards), TURNS + 1), [left - 1, *(np.arange(TURNS) == turn - 1)]),
        _one_hot(boards >> FIRES & FIELD, FATAL_FIRES),
        held,
        held * (left - 1),
        totals[0],
        now.sum(axis=1, keepdims=True) / 6 - 2,
        *totals[1:],
    ]
    return Description(np.concatenate(columns, axis=1, dtype=np.float32), of_standing, standings)


def sum_over_trackers(rows: Chances, standings: Any) -> Chances:
    """In a fixed order, so that every processor rounds alike."""
    return np.asarray(rows.take(standings.T, axis=0).sum(axis=0))
