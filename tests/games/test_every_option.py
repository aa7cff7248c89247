"""A sample of the combinations of options, played out. `tests/random_play.py` can play them all."""

import json
import random

import pytest
from random_play import SWITCHES, combinations, play_each

import vallum
from vallum.engine.starting import from_record

each_game = pytest.mark.parametrize("name", SWITCHES)


def sample(name, count):
    return random.Random(name).sample(list(combinations(name)), count)


@each_game
def test_random_play_keeps_the_state_whole(name):
    totals = play_each(name, sample(name, 40), 1)
    assert totals["endings"].total() == 40
    assert totals["endings"]["cards"] > 5


@each_game
def test_records_and_positions_carry_every_option(name):
    for seed, options in enumerate(sample(name, 25)):
        game, rng = vallum.new_game(name, seed=seed, **options), random.Random(seed)
        while game.position()["step"] != "actions":
            game.play(rng.choice(game.legal_moves()))
        twin = vallum.from_position(json.loads(json.dumps(game.position())), manual=True)
        begun = len(game.history)
        while not game.outcome:
            game.play(rng.choice(game.legal_moves()))
        for step in game.history[begun:]:
            twin.play(step.notation)
        assert twin.position() == game.position() == from_record(game.record(with_seed=False)).position(), options
