"""A game cut into what is judged: runs of decisions between which nobody learned anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from vallum.engine import hooks
from vallum.engine.chance import seed_key
from vallum.engine.codes import NONE, Journal, Moves
from vallum.engine.happenings import Happening
from vallum.engine.match import Match


@dataclass(frozen=True)
class Stretch:
    """It holds two states, and a state holds no future, so nothing that came later can bear on its verdict."""

    step: int
    before: Any
    after: Any
    codes: tuple[int, ...]
    happenings: tuple[Happening, ...]
    opens_turn: bool
    is_corrected: bool = False
    """The board was corrected since the last one."""

    @property
    def is_whole(self) -> bool:
        """A record may stop in the middle of one."""
        return bool(self.after.outcome or self.after.turn != self.before.turn or hooks.awaits_chance(self.after))


@dataclass(frozen=True)
class Verdict:
    chance: float = 0.0
    """With the best play, at the start of the turn. Only a stretch that opens one need have it."""
    loss: float = 0.0
    error: float = 0.0
    is_mistake: bool = False
    exact: bool = False
    better: tuple[int, ...] = ()
    plan: Any = None
    """The same as a `Plan`, in a game of cards."""
    is_idle: bool = False
    """It gave up actions for which there was a use."""


def stretches(game: Match) -> Iterator[Stretch]:
    """From the first turn. A game that is not over ends with an empty one, for its chance as it stands."""
    steps, moves, journal, first, turn = game.steps, Moves(), Journal(), 0, 0
    end = 0
    while first < len(steps):
        if steps[first].seat < 0:  # chance, or a correction
            first += 1
            continue
        before = game.state.copy()
        before.restore(steps[first].before)
        is_corrected = any(step.correction for step in steps[end:first])
        after, end = before.copy(), first
        while end < len(steps) and steps[end].seat >= 0 and after.turn == before.turn:
            hooks.play(after, journal, moves, steps[end].code)
            end += 1
        if before.turn:
            codes = tuple(step.code for step in steps[first:end])
            caused = tuple(each for step in steps[first:end] for each in step.caused)
            yield Stretch(first, before, after, codes, caused, before.turn != turn, is_corrected)
        first, turn = end, before.turn
    if turn and not game.outcome:
        yield Stretch(len(steps), game.state.copy(), game.state.copy(), (), (), True)


def corrections(game: Match) -> Iterator[tuple[Stretch, Stretch]]:
    """The game just before and just after each, as empty stretches, for their chances."""
    for number, step in enumerate(game.steps):
        if step.correction:
            before, after = game.state_before(number), game.state.copy()
            after.restore(step.correction.after)
            yield Stretch(number, before, before, (), (), True), Stretch(number, after, after, (), (), True)


def follows_seed(game: Match) -> bool:
    """Whether its seed dealt it, as it did not deal a game on a real table."""
    state, moves, journal, key = game.state.copy(), Moves(), Journal(), seed_key(game.seed)
    first = next((number for number, step in enumerate(game.steps) if step.seat != NONE), len(game.steps))
    for step in game.steps[first:]:
        if step.correction:
            state.restore(step.correction.after)
            continue
        if step.seat != NONE:
            state.restore(step.before)
        elif step.code != hooks.seeded_chance(state, key):
            return False
        hooks.play(state, journal, moves, step.code)
    return True
