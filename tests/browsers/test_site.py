"""The static site in Firefox and WebKit. Only `make browsers` runs this."""

import matches
import pytest
from static_host import StaticHost

from vallum.engine.registry import base_games, spec_of

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture
def server():
    with StaticHost() as host:
        yield host


def start(visitor, name):
    visitor.go("/")
    visitor.click(f'[data-game="{name}"]')
    visitor.click('details:has([name="seed"]) summary')
    visitor.click('[name="seed"]')
    visitor.driver.switch_to.active_element.send_keys("3")
    visitor.press("Start")
    visitor.settle(None)
    return matches.new_game(name, seed=3)


def play_a_move(visitor, game):
    move = next(str(move) for move in game.legal_moves() if not str(move).startswith("play"))
    visitor.make(game, move)
    game.play(move)


@pytest.mark.parametrize("visitor", ["laptop"], indirect=True)
def test_a_game_goes_on_offline_and_every_game_has_its_hints(visitor, server):
    game = start(visitor, "pandemic")
    play_a_move(visitor, game)
    table, revision = visitor.table, visitor.revision
    visitor.go("/")
    visitor.sees("[data-offline]", "works offline")
    assert visitor.errors == []

    server.is_down = True
    visitor.go(f"/table/{table}")
    visitor.reload()
    visitor.settle(None)
    assert visitor.revision == revision
    play_a_move(visitor, game)
    for name in base_games():
        start(visitor, name)
        visitor.press("Hint")
        visitor.sees(".hint-choice" if spec_of(name).has_search else ".counsel-chance", "%")
        visitor.photograph(f"site-{name}")
