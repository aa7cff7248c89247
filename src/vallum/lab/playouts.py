"""The seeds of a run, and its compiled loop: whole games of random play."""

from vallum.bots.random import random_index
from vallum.engine.codes import Journal, Moves
from vallum.engine.hooks import GameState, draw_roles, list_moves, play, seeded_chance
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import Row, Struct, overwrite, wide_row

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
def play_games(
    state: GameState, start: GameState, moves: Moves, journal: Journal, tally: Tally, seed: int, first: int, end: int
) -> None:
    """Play the games numbered from `first` up to `end`, each from `start`. `state` is left as the last one ended."""
    for index in range(first, end):
        deal, dice, decisions = game_seed(seed, index), bot_seed(seed, index), 0
        overwrite(state, start)
        draw_roles(state, deal)
        list_moves(state, moves)
        while not state.outcome:
            if moves.count:
                decisions += 1
                move = moves.codes[random_index(state, moves.count, dice)]
            else:
                move = seeded_chance(state, deal)
            play(state, journal, moves, move)
        tally.decisions += decisions
        tally.turns += state.turn
        tally.reasons[state.outcome] += 1
