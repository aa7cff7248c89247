"""The loops of `simulate`: whole games of random play, compiled, and of a bot that searches."""

from collections.abc import Callable
from typing import Any

from vallum.bots.random import random_index
from vallum.core.bits import mix
from vallum.core.codes import Journal, Moves
from vallum.core.engine import GameState, draw_roles, list_moves, play, seeded_chance
from vallum.core.kernel import rule
from vallum.core.structs import Row, Struct, leading, overwrite, wide_row

MOST_REASONS = 8


class Tally(Struct):
    decisions: int
    turns: int
    reasons: Row = wide_row(MOST_REASONS)


@rule
def game_seed(run_seed: int, index: int) -> int:
    """A game's seed depends on its number alone, so it does not matter which worker plays it."""
    return mix(mix(run_seed, index), 0)


@rule
def bot_seed(run_seed: int, index: int) -> int:
    return mix(mix(run_seed, index), 1)


@rule
def begin_game(state: GameState, start: GameState, moves: Moves, run_seed: int, index: int) -> int:
    """Give the seed of its deal."""
    deal = game_seed(run_seed, index)
    overwrite(state, start)
    draw_roles(state, deal)
    list_moves(state, moves)
    return deal


@rule
def count_game(state: GameState, tally: Tally) -> None:
    tally.turns += state.turn
    tally.reasons[state.outcome] += 1


@rule
def play_games(
    state: GameState, start: GameState, moves: Moves, journal: Journal, tally: Tally, seed: int, first: int, end: int
) -> None:
    """Play the games numbered from `first` up to `end`, each from `start`. `state` is left as the last one ended."""
    for index in range(first, end):
        deal, dice = begin_game(state, start, moves, seed, index), bot_seed(seed, index)
        while not state.outcome:
            if moves.count:
                tally.decisions += 1
                move = moves.codes[random_index(state, moves.count, dice)]
            else:
                move = seeded_chance(state, deal)
            play(state, journal, moves, move)
        count_game(state, tally)


def games_by(pick: Callable[[Any, list[int], int], int]) -> Callable[..., None]:
    """`play_games` for a bot that picks among the legal moves. It takes so long that the loop may be plain Python."""

    def play_picked(
        state: GameState,
        start: GameState,
        moves: Moves,
        journal: Journal,
        tally: Tally,
        seed: int,
        first: int,
        end: int,
    ) -> None:
        for index in range(first, end):
            deal = begin_game(state, start, moves, seed, index)
            while not state.outcome:
                tally.decisions += moves.count > 0
                legal = leading(moves.codes, moves.count)
                play(
                    state,
                    journal,
                    moves,
                    pick(state, legal, bot_seed(seed, index)) if legal else seeded_chance(state, deal),
                )
            count_game(state, tally)

    return play_picked
