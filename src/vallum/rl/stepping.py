"""The vector environment's one compiled call. Its arrays have a row for each game."""

from typing import Any

from vallum.engine.codes import NONE, Journal, Moves, unpack
from vallum.engine.coding import EVERY_SEAT, observe, progress
from vallum.engine.hooks import GameState, draw_roles, list_moves, play, seeded_chance
from vallum.jit.bits import has
from vallum.jit.decorators import rule
from vallum.jit.structs import Struct, overwrite, part
from vallum.rl.setting import next_seed

ILLEGAL = -1
FRESH = -2  # as an ending: the game is to begin with the seed that it has


class Terms(Struct):
    winning_reasons: int
    shaping: float
    resets_at_once: int


class Scratch(Struct):
    moves: Moves = part(Moves)
    journal: Journal = part(Journal)


@rule
def go_on(state: GameState, scratch: Scratch, seed: int) -> None:
    while not state.outcome and not scratch.moves.count:
        play(state, scratch.journal, scratch.moves, seeded_chance(state, seed))


@rule
def look(state: GameState, at: Any, out: Any) -> None:
    for place in range(len(out)):
        out[place] = 0
    observe(state, at, out, EVERY_SEAT)


@rule
def mark_legal(moves: Moves, strides: Any, table: Any, mask: Any) -> None:
    for action in range(len(mask)):
        mask[action] = 0
    for index in range(moves.count):
        verb, first, second, third = unpack(moves.codes[index])
        mask[table[strides[verb, 0] + first + second * strides[verb, 1] + third * strides[verb, 2]]] = 1


@rule
def step_all(start: GameState, at: Any, terms: Terms, scratch: Scratch, games: Any, coding: Any, results: Any) -> None:
    """An ending is a reason, or ILLEGAL. The masks are those of the last call, and so say what is legal."""
    states, seeds, actions = games
    codes, strides, table = coding
    observations, masks, rewards, endings, last_observations = results
    for game in range(len(states)):
        state, action, was_over = states[game], actions[game], endings[game] != 0
        begins = endings[game] == FRESH or (was_over and not terms.resets_at_once)
        if endings[game] != FRESH and begins:
            seeds[game] = next_seed(seeds[game])
        rewards[game], endings[game] = 0.0, 0
        move = NONE if begins or not masks[game, action] else codes[action]
        if move != NONE:
            before = progress(state) if terms.shaping else 0.0
            play(state, scratch.journal, scratch.moves, move)
            go_on(state, scratch, seeds[game])
            shaped = terms.shaping * (progress(state) - before) if terms.shaping else 0.0
            rewards[game], endings[game] = has(terms.winning_reasons, state.outcome) + shaped, state.outcome
        elif not begins:
            endings[game], scratch.moves.count = ILLEGAL, 0
        if endings[game] and terms.resets_at_once:
            look(state, at, last_observations[game])
            begins, seeds[game] = True, next_seed(seeds[game])
        if begins:
            overwrite(state, start)
            draw_roles(state, seeds[game])
            list_moves(state, scratch.moves)
            go_on(state, scratch, seeds[game])
        look(state, at, observations[game])
        mark_legal(scratch.moves, strides, table, masks[game])
