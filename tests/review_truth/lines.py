"""A reviewed turn and its better line, replayed through the public API alone."""

import json
import random
import tempfile
from importlib import resources
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import matches

import vallum
from vallum.bots.planner import Planner

CARD_IS_DUE = ("draw", "bottom", "turn-card")


class Made(NamedTuple):
    notation: str
    verb: str
    """Of the move that this step begins or goes on with."""
    before: dict
    happenings: list[dict]
    is_decision: bool


class Line:
    """From the start of a turn. `end` is the first position after `parting` in which a card is due, or the last."""

    def __init__(self, start, notations, parting):
        game, turn, self.steps, self.end, verb = start.copy(), start.position()["turn"], [], None, ""
        position = game.position()
        for count, notation in enumerate(notations):
            is_decision, before = game.awaiting == "decision", position
            verb = verb if "move" in before.get("pending", {}) else notation.split()[0]
            happenings = [each.as_json() for each in game.play(notation)]
            self.steps.append(Made(notation, verb, before, happenings, is_decision))
            position = game.position()
            is_complete = bool(game.outcome) or position["turn"] != turn or position["step"] in CARD_IS_DUE
            if self.end is None and count >= parting and (is_complete or count == len(notations) - 1):
                self.end, self.at_end, self.is_complete, self.length = position, game.copy(), is_complete, count + 1
        self.outcome, self.start = game.outcome, self.steps[parting].before
        self.notations = [step.notation for step in self.steps if step.is_decision]

    def facts(self, *kinds, later=False, **wanted):
        """What the players' own moves caused, dice and all: in the whole turn, or only after `end`."""
        return [
            each | {"verb": step.verb, "before": step.before, "by_dice": not step.is_decision}
            for step in self.steps[self.length if later else 0 :]
            for each in step.happenings
            if each["kind"] in kinds and wanted.items() <= each.items()
            if step.is_decision or step.before["step"] not in CARD_IS_DUE
        ]


def lines_of(game, turns):
    """For each marked turn of a review's JSON: it, the turn as played, and the better line."""
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder) / "game.txt")
        replay = matches.load(Path(folder) / "game.txt", manual=True)
    history, by_turn, starts = replay.history, {}, {}
    for step in reversed(history):
        replay.undo()
        number = replay.state.turn
        by_turn.setdefault(number, []).insert(0, step)
        starts[number] = replay.copy()
    for turn in (turn for turn in turns if turn["mistake"]):
        steps, start = by_turn[turn["turn"]], starts[turn["turn"]]
        same = next(n for n, pair in enumerate(zip(turn["played"], turn["best"], strict=False)) if len(set(pair)) > 1)
        parting = [n for n, step in enumerate(steps) if step.seat][same]
        played = [step.notation for step in steps]
        yield turn, Line(start, played, parting), Line(start, played[:parting] + turn["best"][same:], parting)


def board_of(name):
    return json.loads((resources.files(f"vallum.games.{name.replace('-', '_')}") / "board.json").read_text("utf-8"))


def careless_game(name, seed):
    """At any size of table, by `casual` with one move in eight at random."""
    rng = random.Random(seed)
    players = {"pandemic": (2, 3, 4), "fall-of-rome": (1, 2, 3, 4, 5)}.get(name, (1,))
    game = matches.new_game(name, players=rng.choice(players), seed=seed)
    casual, careless = vallum.bot("casual"), vallum.bot("random", seed=seed)
    while not game.outcome:
        game.play((careless if rng.random() < 1 / 8 else casual).choose(game))
    return game


def hastily(comparison):
    """A review's `work_out` with a sixteenth of the futures: the same better lines, with rougher figures."""
    planner = Planner.shipped(comparison.game)

    def foresee(state, search, turns, seed, futures):
        return planner.foresee(state, search, turns, seed, futures // 16)

    return comparison.answer(SimpleNamespace(think=planner.think, foresee=foresee))
