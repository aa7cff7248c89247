"""Whether the review finds planted blunders and leaves `master` alone, and how long it takes. See docs/coach.md.

A bot plays each game at Standard, but for one blunder at the first opportunity from a turn drawn between 1 and 8.
A game that gives no opportunity is passed over.
"""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable

import vallum
from vallum.bots.value.collecting import cards_missing
from vallum.coach.review.report import review
from vallum.core.bits import has
from vallum.core.machine import usable_cores
from vallum.lab.playouts import game_seed

SEED = 20261226  # for this benchmark alone: never tune on it
PLAYERS = {"pandemic": (2, 3, 4), "fall-of-rome": (2, 3, 4, 5)}
Blunder = Callable[[vallum.Game, str], list[str]]
"""Given the move that the bot would make: the moves to make instead, if this is an opportunity."""


def skipped_cure(game: vallum.Game, move: str) -> list[str]:
    return ["end"] if move.startswith(("cure", "ally")) else []


def wasted_turn(game: vallum.Game, move: str) -> list[str]:
    return ["end"] if game._state.actions == 4 and "end" in map(str, game.legal_moves()) else []


def fifth_card(game: vallum.Game, move: str) -> list[str]:
    """Spend or discard a card of a set that is just complete."""

    def full_sets(state) -> set[tuple[int, int]]:
        colours = (colour for colour in game._rules.words.colour.names if not has(state.settled, colour))
        return {(seat, each) for each in colours for seat in range(state.seats) if not cards_missing(state, seat, each)}

    held = full_sets(game._state)
    for first in map(str, game.legal_moves() if held else []):
        if first.startswith(("direct", "sail", "discard")):
            (after := game.copy()).play(first)
            for payment in [[str(each)] for each in after.legal_moves() if str(each).startswith("pay")] or [[]]:
                paid = after.copy()
                for each in payment:
                    paid.play(each)
                if held - full_sets(paid._state) and paid._state.turn == game._state.turn:
                    return [first, *payment]
    return []


def played(name: str, level: str, seed: int, blunder: Blunder | None = None) -> tuple[vallum.Game, int]:
    """The game, and the turn of its blunder."""
    rng, bot, turn = random.Random(seed), vallum.bot(level), 0
    game = vallum.new_game(name, players=rng.choice(PLAYERS[name]), difficulty="standard", seed=seed)
    earliest = rng.randint(1, 8)
    while not game.outcome:
        moves = [str(bot.choose(game))]
        if blunder and not turn and game._state.turn >= earliest and (instead := blunder(game, moves[0])):
            moves, turn = instead, game._state.turn
        for move in moves:
            game.play(move)
    return game, turn


def share(hits: list[bool]) -> str:
    mean = statistics.fmean(hits)
    return f"{100 * mean:.0f} ± {100 * math.sqrt(mean * (1 - mean) / len(hits)):.0f}% of {len(hits)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="for each game and kind of blunder")
    parser.add_argument("--bot", default="master", help="which plays around the blunders")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    for name in PLAYERS:
        seeds = (game_seed(options.seed, index) for index in range(10**6))
        for blunder in (skipped_cure, fifth_card, wasted_turn):
            ranked, marked = [], []
            while len(marked) < options.games:
                game, planted = played(name, options.bot, next(seeds), blunder)
                if planted:
                    found = review(game, options.workers)
                    ranked.append(planted in [turn.number for turn in sorted(found.turns, key=lambda t: -t.loss)[:3]])
                    marked.append(planted in [turn.number for turn in found.moments])
            print(f"{name}, {blunder.__name__}: top three {share(ranked)}; also marked {share(marked)}", flush=True)
        marks, turns, seconds = [], 0, []
        for _ in range(options.games // 2):
            game = played(name, "master", next(seeds))[0]
            began = time.perf_counter()
            found = review(game, options.workers)
            seconds.append(time.perf_counter() - began)
            marks.append(sum(turn.is_mistake for turn in found.turns))
            turns += len(found.turns)
        print(f"{name}, master: {sum(marks)} marks in {turns} turns of {len(marks)} games")
        print(f"  seconds a review: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}", flush=True)


if __name__ == "__main__":
    main()
