"""Advice in Rome Must Fall: exact where the cache has the solution, and else estimated. It never solves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves
from vallum.engine.match import Match
from vallum.games.rome_must_fall.bot.boards import SURVIVAL, model_of
from vallum.games.rome_must_fall.bot.estimate import shipped_estimate
from vallum.games.rome_must_fall.bot.strategies import Strategy, exactly
from vallum.games.rome_must_fall.rules.state import State, Verb
from vallum.games.rome_must_fall.solver.solution import UnsolvedError, solution_of
from vallum.jit.structs import leading


@dataclass(frozen=True)
class Advice:
    exact: bool
    chance: float
    """Of reaching the aim with the best play from here."""
    options: dict[int, float]
    """The same after each legal move, best first."""
    plan: list[int]
    """The best moves, up to the next die or until all six are placed."""


def best_moves(strategy: Strategy, start: State) -> list[int]:
    state, moves, journal, plan = start.copy(), Moves(), Journal(), list[int]()
    hooks.list_moves(state, moves)
    while moves.count and not (plan and moves.codes[0] == Verb.END):
        plan.append(strategy.pick(state, leading(moves.codes, moves.count)))
        hooks.play(state, journal, moves, plan[-1])
    return plan


def _advice(strategy: Strategy, game: Match, *, exact: bool) -> Advice:
    state = cast(State, game.state)
    chances, plan = strategy.options(state, game.legal_codes), best_moves(strategy, state)
    ranked = sorted(chances, key=lambda move: (move != plan[0], -chances[move]))
    return Advice(exact, chances[plan[0]], {move: chances[move] for move in ranked}, plan)


def is_solved(game: Match) -> bool:
    return solution_of(model_of(cast(State, game.state))).is_done()


def advise(game: Match, aim: int = SURVIVAL) -> Advice:
    """The game must await a decision."""
    with suppress(UnsolvedError):
        return _advice(Strategy(exactly, aim), game, exact=True)
    return _advice(Strategy(shipped_estimate(), aim), game, exact=False)
