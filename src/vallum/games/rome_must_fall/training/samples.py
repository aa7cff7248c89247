"""What the estimate learns from: boards of random sheets, each worked through one turn exactly by the solver."""

from collections import defaultdict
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
from vallum.games.rome_must_fall.bot.estimate import logits_of
from vallum.games.rome_must_fall.bot.features import Description, describe
from vallum.games.rome_must_fall.bot.lookahead import after_pair
from vallum.games.rome_must_fall.bot.tracks import EACH_TRACKER, SHIFTS, tracks_of
from vallum.games.rome_must_fall.rules.state import TRACKERS, TRIBES, TURNS
from vallum.games.rome_must_fall.solver.induction import Induction
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, after_attacks, can_erase, raid_results
from vallum.games.rome_must_fall.solver.solution import START
from vallum.jit.bits import members

SIBLINGS = 8
_GROUPS_BY_INTEREST = 7  # which gives a sheet one to three groups
_CANDIDATES = 24
_BRILLIANT_SHARE = 0.15
_ERASING_CHANCE = 0.4
_TRIBES = np.array(list(members(TRIBES)))


class Group(NamedTuple):
    """Boards that a turn may have to choose between, with their prospects by red dice and cubes."""

    boards: Description
    prospects: Chances


def logistic(logits: Chances) -> Chances:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def _estimated(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    if turn > TURNS:
        return np.ones((len(boards), *PER_FRONT), np.float32)
    return logistic(logits_of(describe(model, turn, boards), lambda rows, name: rows @ weights[name])).reshape(
        -1, *PER_FRONT
    )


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


def _siblings(model: Model, board: int, rng: np.random.Generator) -> list[int]:
    """The board, what each loss makes of it, and then some others that are near."""
    siblings = [board]
    for number, tracker in enumerate([*model.order, *rng.integers(TRACKERS, size=3 * SIBLINGS)]):
        parent = board if number < TRACKERS else siblings[rng.integers(len(siblings))]
        sibling = int(model.after_loss(parent, tracker)) & (FRONT | RAIDS)
        if number == TRACKERS and (erased := after_pair(board)):
            sibling = erased[rng.integers(len(erased))]
        if stands(sibling) and sibling not in siblings and len(siblings) < SIBLINGS:
            siblings.append(sibling)
    return (siblings * SIBLINGS)[:SIBLINGS]


def _group(weights: Arrays, model: Model, turn: int, board: int, rng: np.random.Generator) -> Group:
    """What one pair of sixes makes of the siblings is solved with them. A second pair is too rare to matter."""
    siblings, needed = _siblings(model, board, rng), defaultdict[int, set[int]](set)
    for sibling in siblings:
        needed[sibling & RAIDS] |= {sibling & FRONT, *after_pair(sibling & FRONT)}
    fronts = {raids: np.array(sorted(own), np.int64) for raids, own in needed.items()}
    later_fronts = {raids: after_attacks(model, own) for raids, own in fronts.items()}
    ends = [each & RAIDS | own for raids, own in later_fronts.items() for each in raid_results(model, raids)]
    later_boards = np.unique(np.concatenate(ends))
    later, found = _estimated(weights, model, turn + 1, later_boards), dict[int, Chances]()
    for raids, own in later_fronts.items():
        tables = {
            each & RAIDS: later[np.searchsorted(later_boards, each & RAIDS | own)]
            for each in raid_results(model, raids)
        }
        prospects = Induction(model, turn, fronts[raids], own).prospects(raids, tables.__getitem__)
        found |= dict(zip((raids | fronts[raids]).tolist(), prospects, strict=True))
    of_board, of_standing, standings = describe(model, turn, np.array(siblings, np.int64))
    boards = Description(of_board, of_standing.astype(np.float16), standings)
    return Group(boards, np.array([found[sibling].ravel() for sibling in siblings]))


def groups_of(weights: Arrays, model: Model, turn: int, rng: np.random.Generator) -> Iterator[Group]:
    """The weights judge the turn after. Boards on which the game is still open are preferred, as are such sheets."""
    boards = np.unique(_likely_boards(model, turn, rng))
    chances = _estimated(weights, model, min(TURNS, turn + 1), boards)[:, 0, 1].astype(float)
    interest = chances**0.7 * (1.05 - chances) + 1e-3
    count = min(len(boards), 1 + int(_GROUPS_BY_INTEREST * interest.mean() + rng.random()))
    for board in rng.choice(boards, count, replace=False, p=interest / interest.sum()).tolist():
        yield _group(weights, model, turn, board, rng)
