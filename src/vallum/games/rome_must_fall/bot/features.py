"""What the estimate knows of a board. It names no tracker and no mark, so that it carries over to any sheet."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from vallum.games.rome_must_fall.bot.boards import ABILITIES, FIELD, FIRES, RED_DICE, Boards, Chances, Model
from vallum.games.rome_must_fall.bot.tracks import EACH_TRACKER, FIRE_PRICES, SHIFTS, Tracks, tracks_of
from vallum.games.rome_must_fall.rules.notation import ABILITY
from vallum.games.rome_must_fall.rules.state import FATAL_FIRES, RAIDERS, TRACKERS, TURNS

AHEAD = 2  # losses whose icons are looked at
SPARE = 5
STRONGEST = 8
_USUAL_COST = 3  # of one attack
_ICONS = ("fires", "red die", "cube", "bonus", *ABILITY.names.values())
_WHEN = ("now", "in the next turn", "in the turn after", "on average")
_COSTS = [f"{cost} with fires at {price}" for cost in ("cost to the end", "cost a turn") for price in FIRE_PRICES]

OF_TRACKER = [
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
OF_BOARD = [
    "turns left",
    *(f"turn {turn + 1}" for turn in range(TURNS)),
    *(f"{fires} fires" for fires in range(FATAL_FIRES)),
    *ABILITY.names.values(),
    *(f"turns left with {ability}" for ability in ABILITY.names.values()),
    *(f"total {cost}" for cost in _COSTS),
    *(f"total strength {when}" for when in _WHEN),
]
_STRENGTHS = slice(OF_TRACKER.index(f"strength {_WHEN[1]}"), OF_TRACKER.index(f"strength {_WHEN[-1]}") + 1)
_OWN_COSTS = slice(OF_TRACKER.index(_COSTS[0]), OF_TRACKER.index(_COSTS[-1]) + 1)


class Description(NamedTuple):
    """Boards of one turn share most of their trackers' standings, so each of those is described once."""

    of_board: Chances
    of_standing: Chances
    standings: Any  # for each board and tracker, a row of `of_standing`


@lru_cache(maxsize=8)
def _icons_ahead(tracks: Tracks) -> tuple[Chances, Any]:
    """By tracker, mark and whether its abilities are gone: the first features. And the fires of its next losses."""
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
    return np.concatenate(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32), lit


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


def _of_standings(tracks: Tracks, turn: int, standings: Any) -> Chances:
    tracker, mark, bonus, fires, gone, erasing = np.unravel_index(standings, tracks.shape)
    (icons, lit), left = _icons_ahead(tracks), TURNS + 1 - turn
    lit, (to_the_end, of_a_loss) = lit[tracker, mark], (each[standings] for each in tracks.costs(turn))
    extra = to_the_end - _USUAL_COST * left
    columns = [
        icons[tracker, mark, gone],
        lit > 0,
        lit + fires[:, None] >= FATAL_FIRES,
        _strengths(tracks, turn)[tracker, bonus],
        np.minimum(6, extra / 20),
        np.minimum(6, extra / (3 * left)),
        2 * of_a_loss / (of_a_loss + np.array(FIRE_PRICES, np.float32)),
        _one_hot(fires, FATAL_FIRES),
        erasing[:, None],
        np.full((len(standings), 2), [left / 6 - 1, 1 / left]),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def describe(model: Model, turn: int, boards: Boards) -> Description:
    """The red dice are left out, as the estimate answers for every count of them."""
    tracks, left = tracks_of(model), (TURNS + 1 - turn) / 6
    distinct, standings = np.unique(tracks.standings(boards).ravel(), return_inverse=True)
    standings, of_standing = standings.reshape(-1, TRACKERS), _of_standings(tracks, turn, distinct)
    costs, strengths = (sum_over_trackers(of_standing[:, part], standings) / 2 for part in (_OWN_COSTS, _STRENGTHS))
    now = model.timelines[EACH_TRACKER, turn - 1] + tracks.bonuses(boards[:, None] >> SHIFTS & FIELD)
    held = boards[:, None] >> ABILITIES + np.arange(len(ABILITY)) & 1
    columns = [
        np.full((len(boards), TURNS + 1), [left - 1, *(np.arange(TURNS) == turn - 1)]),
        _one_hot(boards >> FIRES & FIELD, FATAL_FIRES),
        held,
        held * (left - 1),
        costs,
        now.sum(axis=1, keepdims=True) / 6 - 2,
        strengths,
    ]
    return Description(np.concatenate(columns, axis=1, dtype=np.float32), of_standing, standings)


def sum_over_trackers(rows: Chances, standings: Any) -> Chances:
    """In a fixed order, so that every processor rounds alike."""
    return np.asarray(rows.take(standings.T, axis=0).sum(axis=0))
