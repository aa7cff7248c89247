"""The board names the cities in which one more cube would cause an outbreak or a sack."""

import random

import matches
import pytest

from vallum.engine.codes import Journal
from vallum.games.pandemic_family.rules.chains import Struck, strike
from vallum.tables.presenting import presenter_of


def endangered(game):
    return presenter_of(game.name).board(game, game.position())["endangered"]


def test_the_quarantine_specialist_protects_her_city_and_its_neighbours():
    seats = [{"role": "quarantine-specialist", "city": "lima"}, {"role": "medic", "city": "tokyo"}]
    cubes = {city: {"yellow": 3} for city in ("lima", "bogota", "miami")} | {"tokyo": {"red": 3}, "paris": {"blue": 2}}
    game = matches.from_position({"game": "pandemic", "seats": seats, "cubes": cubes}, seed=1)
    # Red is not cured, so the Medic protects nothing.
    assert endangered(game) == {"miami": "yellow", "tokyo": "red"}


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome"])
def test_a_city_is_endangered_just_when_the_rules_would_overflow_it(name):
    found = 0
    for seed in range(4):
        game, chooser = matches.new_game(name, players=4, seed=seed), random.Random(seed)
        words = game.rules.words
        while not game.outcome:
            full = {
                city
                for city, counts in game.position()["cubes"].items()
                for colour in counts
                if strike(game.state.copy(), Journal(), words.city.read(city), words.colour.read(colour)) == Struck.FULL
            }
            assert set(endangered(game)) == full
            found += len(full)
            game.play(chooser.choice(game.legal_moves()))
    assert found
