"""What the estimate learns from: boards of random sheets, each worked through one turn exactly by the solver."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vallum.bots.weights import Arrays
from vallum.games.rome_must_fall.bot.boards import (
    FIELD,
    FIRES,
    FRONT,
    RAIDS,
    Boards,
    Chances,
    Model,
    stands,
)
from vallum.games.rome_must_fall.bot.estimate import layers
from vallum.games.rome_must_fall.bot.features import describe
from vallum.games.rome_must_fall.bot.lookahead import after_pair
from vallum.games.rome_must_fall.bot.tracks import EACH_TRACKER, SHIFTS, tracks_of
from vallum.games.rome_must_fall.rules.state import TRIBES, TURNS
from vallum.games.rome_must_fall.solver.induction import Induction
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, after_attacks, can_erase, raid_results
from vallum.games.rome_must_fall.solver.solution import START
from vallum.jit.bits import members

SIBLINGS = 8
_USUAL_FRONTS = 8  # to be solved for a group; twice as many if it has few siblings yet
_CANDIDATES = 24
_BRILLIANT_SHARE = 0.15
_ERASING_CHANCE = 0.4
_TRIBES = np.array(list(members(TRIBES)))


class Samples(NamedTuple):
    """A group of boards that a turn may have to choose between, with their prospects; or several groups."""

    of_board: Chances
    of_tracker: Chances
    prospects: Chances


def _estimated(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    if turn > TURNS:
        return np.ones((len(boards), *PER_FRONT), np.float32)
    logits = layers(weights, describe(model, turn, boards)).logits
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30)))).reshape(-1, *PER_FRONT)


def _likely_boards(model: Model, turn: int, rng: np.random.Generator) -> Boards:
    """After rough games up to the turn before, in which harmless attacks are lost more often than harmful ones."""
    boards = START[(rng.random(_CANDIDATES) < _BRILLIANT_SHARE).astype(int)]
    carelessness, fires = rng.uniform(0.04, 0.25, (_CANDIDATES, 1)), model.added >> FIRES & FIELD
    ease = np.where(fires > 1, 0.06, np.where((fires > 0) | (model.kept != -1), 0.3, 0.8))
    for earlier in range(1, turn):
        tribes = _TRIBES[rng.integers(len(_TRIBES), size=_CANDIDATES)]
        erasable = np.array([can_erase(boards, tribe) for tribe in _TRIBES])
        erasing = erasable[np.searchsorted(_TRIBES, tribes), range(_CANDIDATES)]
        boards = boards - (erasing * (rng.random(_CANDIDATES) < _ERASING_CHANCE) << SHIFTS[tribes])
        marks = boards[:, None] >> SHIFTS & FIELD
        strengths = model.timelines[:, earlier - 1] + tracks_of(model).bonuses(marks)
        chances = np.maximum(carelessness * (strengths + 1) * ease[EACH_TRACKER, marks], (strengths - 4) / 4)
        lost = rng.random(marks.shape) < chances
        kept = np.bitwise_and.reduce(np.where(lost, model.kept[EACH_TRACKER, marks], -1), axis=1)
        after = boards + (lost * model.added[EACH_TRACKER, marks]).sum(axis=1) & kept & (FRONT | RAIDS)
        boards = np.where(stands(after), after, boards)
    return np.asarray(boards)


def _siblings(model: Model, front: int, rng: np.random.Generator) -> tuple[list[int], Boards]:
    """Fronts that are a few losses apart. And those with what one pair of sixes makes of them: a second is too rare."""
    siblings, needed = [front], {front, *after_pair(front)}
    for tribe in rng.permutation(_TRIBES).tolist() * 2:
        parent = siblings[rng.integers(len(siblings))] if rng.random() < 0.4 else front
        sibling = int(model.after_loss(parent, tribe)) & FRONT
        more = needed | {sibling, *after_pair(sibling)}
        if stands(sibling) and sibling not in siblings and len(more) <= _USUAL_FRONTS * (1 + (len(siblings) < 4)):
            siblings, needed = [*siblings, sibling], more
    return siblings, np.array(sorted(needed), np.int64)


def _group(weights: Arrays, model: Model, turn: int, board: int, rng: np.random.Generator) -> Samples:
    siblings, fronts = _siblings(model, board & FRONT, rng)
    both_raids = sorted({board & RAIDS, raid_results(model, board & RAIDS)[rng.integers(1, 3)] & RAIDS})
    later_fronts = after_attacks(model, fronts)
    later_raids = sorted({each & RAIDS for raids in both_raids for each in raid_results(model, raids)})
    later = _estimated(weights, model, turn + 1, (np.array(later_raids)[:, None] | later_fronts).ravel())
    tables = dict(zip(later_raids, later.reshape(len(later_raids), -1, *PER_FRONT), strict=True))
    induction, places = Induction(model, turn, fronts, later_fronts), np.searchsorted(fronts, siblings)
    prospects = np.concatenate([induction.prospects(raids, tables.__getitem__)[places] for raids in both_raids])
    chosen = np.resize(rng.permutation(len(prospects)), SIBLINGS)
    found = describe(model, turn, (np.array(both_raids)[:, None] | np.array(siblings)).ravel()[chosen])
    of_tracker = found.of_standing[found.standings].astype(np.float16)
    return Samples(found.of_board, of_tracker, prospects[chosen].reshape(SIBLINGS, -1))


def groups_of(weights: Arrays, model: Model, turn: int, count: int, rng: np.random.Generator) -> Iterator[Samples]:
    """The weights judge the turn after. Boards on which the game is still open are preferred."""
    boards = _likely_boards(model, turn, rng)
    chances = _estimated(weights, model, min(TURNS, turn + 1), boards)[:, 0, 1].astype(float)
    interest = chances**0.7 * (1.1 - chances) + 1e-3
    for board in rng.choice(boards, count, replace=False, p=interest / interest.sum()).tolist():
        yield _group(weights, model, turn, board, rng)
