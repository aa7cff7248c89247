"""Whether the review finds planted blunders, leaves `master` alone and tells the truth. See docs/coach.md.

A bot plays each game at Standard, but for one blunder at the first opportunity from a turn drawn between 1 and 8.
A game that gives no opportunity is passed over. The reasons of every review go through the checker of the tests, and so
do those of some careless games of all three kinds, which are reviewed with fewer futures.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import vallum
from vallum.bots.network.collecting import cards_missing
from vallum.coach.review.report import Review, review
from vallum.core.machine import usable_cores
from vallum.jit.bits import has
from vallum.lab.playouts import game_seed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from review_truth import VAGUE, check
from review_truth.lines import careless_game, hastily

from vallum.engine.game import match_of

SEED = 20261229  # for this benchmark alone: never tune on it
PLAYERS = {"pandemic": (2, 3, 4), "fall-of-rome": (2, 3, 4, 5)}
GAMES = (*PLAYERS, "rome-must-fall")
Blunder = Callable[[vallum.Game, str], list[str]]
"""Given the move that the bot would make: the moves to make instead, if this is an opportunity."""


def skipped_cure(game: vallum.Game, move: str) -> list[str]:
    return ["end"] if move.startswith(("cure", "ally")) else []


def wasted_turn(game: vallum.Game, move: str) -> list[str]:
    return ["end"] if game.state.actions == 4 and "end" in map(str, game.legal_moves()) else []


def fifth_card(game: vallum.Game, move: str) -> list[str]:
    """Spend or discard a card of a set that is just complete."""

    def full_sets(state) -> set[tuple[int, int]]:
        colours = (colour for colour in game.rules.words.colour.names if not has(state.settled, colour))
        return {(seat, each) for each in colours for seat in range(state.seats) if not cards_missing(state, seat, each)}

    held = full_sets(game.state)
    for first in map(str, game.legal_moves() if held else []):
        if first.startswith(("direct", "sail", "discard")):
            (after := game.copy()).play(first)
            for payment in [[str(each)] for each in after.legal_moves() if str(each).startswith("pay")] or [[]]:
                paid = after.copy()
                for each in payment:
                    paid.play(each)
                if held - full_sets(paid.state) and paid.state.turn == game.state.turn:
                    return [first, *payment]
    return []


def played(name: str, level: str, seed: int, blunder: Blunder | None = None) -> tuple[vallum.Game, int]:
    """The game, and the turn of its blunder."""
    rng, bot, turn = random.Random(seed), vallum.bot(level), 0
    game = match_of(vallum.new_game(name, players=rng.choice(PLAYERS[name]), difficulty="standard", seed=seed))
    earliest = rng.randint(1, 8)
    while not game.outcome:
        moves = [str(bot.choose(game))]
        if blunder and not turn and game.state.turn >= earliest and (instead := blunder(game, moves[0])):
            moves, turn = instead, game.state.turn
        for move in moves:
            game.play(move)
    return game, turn


def share(hits: list[bool]) -> str:
    mean = statistics.fmean(hits)
    return f"{100 * mean:.0f} ± {100 * math.sqrt(mean * (1 - mean) / len(hits)):.0f}% of {len(hits)}"


class Audit:
    """What the checker has made of the reasons so far."""

    def __init__(self) -> None:
        self.games = self.marks = self.false = 0
        self.kinds = Counter[str]()

    def add(self, found: Review) -> Review:
        kinds, false = check(found)
        self.games += 1
        self.marks += sum(turn.is_mistake for turn in found.turns)
        self.false += len(false)
        self.kinds += kinds
        for clause in false:
            print("  false:", clause, flush=True)
        return found

    def __str__(self) -> str:
        return (
            f"{self.games} games, {self.marks} marked turns, {self.kinds.total()} clauses of {len(self.kinds)} kinds:"
            f" {self.false} false, {self.kinds[VAGUE]} that only name the move"
        )


def plant(name: str, blunder: Blunder, seeds: Iterator[int], options: argparse.Namespace, audit: Audit) -> None:
    shown, ranked = [], []
    while len(shown) < options.games:
        game, planted = played(name, options.bot, next(seeds), blunder)
        if planted:
            found = audit.add(review(game, options.workers))
            shown.append(planted in [turn.number for turn in found.moments])
            ranked.append(planted in [turn.number for turn in sorted(found.turns, key=lambda t: -t.loss)[:3]])
    print(f"{name}, {blunder.__name__}: among the three shown {share(shown)}; by cost {share(ranked)}", flush=True)


def leave_alone(name: str, seeds: Iterator[int], options: argparse.Namespace, audit: Audit) -> None:
    turns, seconds = [], []
    for _ in range(options.masters):
        game = played(name, "master", next(seeds))[0]
        began = time.perf_counter()
        found = review(game, options.workers)
        seconds.append(time.perf_counter() - began)
        turns += audit.add(found).turns
    marks, idle = sum(turn.is_mistake for turn in turns), sum(turn.is_idle for turn in turns)
    print(f"{name}, master: {marks} marks, {idle} of them idle, in {len(turns)} turns of {options.masters} games")
    print(f"  seconds a review: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}", flush=True)


def main() -> None:
    blunders = {each.__name__: each for each in (skipped_cure, fifth_card, wasted_turn)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GAMES, default=GAMES, help="of the three games")
    parser.add_argument("--games", type=int, default=30, help="for each game and kind of blunder")
    parser.add_argument("--blunders", nargs="*", choices=blunders, default=list(blunders))
    parser.add_argument("--bot", default="master", help="which plays around the blunders")
    parser.add_argument("--masters", type=int, default=15, help="games of master's own, for each game")
    parser.add_argument("--careless", type=int, default=70, help="careless games, for each game")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    for name in options.only:
        seeds, audit = (game_seed(options.seed, index) for index in range(10**6)), Audit()
        for blunder in options.blunders if name in PLAYERS else ():
            plant(name, blunders[blunder], seeds, options, audit)
        if name in PLAYERS and options.masters:
            leave_alone(name, seeds, options, audit)
        for index in range(options.careless):
            audit.add(review(careless_game(name, options.seed + index), options.workers, work_out=hastily))
        print(f"{name}, reasons: {audit}", flush=True)


if __name__ == "__main__":
    main()
