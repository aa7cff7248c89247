import importlib
import json
from pathlib import Path

import pytest

import vallum

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_it_is_short_and_plays_far_better_than_chance(command, monkeypatch):
    assert len((EXAMPLES / "mcts.py").read_text("utf-8").splitlines()) < 100
    monkeypatch.syspath_prepend(EXAMPLES)
    results = json.loads(command("simulate pandemic --bot mcts:MCTS --games 1 --workers 1 --seed 1 --json"))
    assert results["games"] == 1

    # Random play cures next to nothing, and has never won.
    bot, cures = importlib.import_module("mcts").MCTS(iterations=5), 0
    for seed in range(3):
        game = vallum.new_game("pandemic", seed=seed)
        while game.outcome is None:
            game.play(bot.choose(game))
        cures += len(game.position()["cured"])
    assert cures >= 5


def test_it_makes_only_the_moves_that_it_is_offered(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    hand = ["paris", "essen", "milan", "london"]
    seats = [{"role": "scientist", "hand": hand, "city": "lima"}, {"role": "medic", "hand": ["government-grant"]}]
    position = {"game": "pandemic", "seats": seats, "actions": 1, "unseen": [], "cured": ["red", "black", "yellow"]}
    game = vallum.from_position(position | {"eradicated": position["cured"]})
    bot, view = vallum.bot("mcts:MCTS"), game.view("p1", shown=["p2"])
    assert str(bot.choose(game)) == "play government-grant lima"
    assert bot.choose(view) in view.moves
