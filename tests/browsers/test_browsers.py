"""Short games in Firefox and WebKit. Only `make browsers` runs them."""

import matches
import pytest
from explorer import GAMES
from friends import gather

# Selenium's WebKit driver calls Selenium in a way that it deprecates.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

LAST_MOVES = 8
SEATS = {"pandemic": ["medic", "scientist"], "fall-of-rome": ["consul", "mercator"]}


def plain_move(game):
    """Two actions a turn. The first of the legal moves is a step along a road, or whatever the game asks for."""
    moves = [str(move) for move in game.legal_moves() if not str(move).startswith("play")]
    deeds = [move for move in moves if move.startswith(("treat", "battle", "assign"))]
    if "end" in moves and game.position().get("actions", 0) < 3:
        return "end"
    return (deeds or moves)[0]


def test_a_game_is_started_from_the_home_page(visitor):
    visitor.aim('[data-game="pandemic"]')
    visitor.photograph("home")
    assert visitor.fits
    visitor.click('[data-game="pandemic"]')
    visitor.click("dialog summary")
    visitor.aim("dialog select")
    visitor.photograph("new")
    visitor.press("Start")
    visitor.settle(None)
    assert visitor.game.name == "pandemic"


def near_its_end(name):
    """A crowded game, and the last moves of it."""
    options = {"roles": SEATS[name]} if name in SEATS else {}
    game, moves = matches.new_game(name, seed=5, **options), []
    start = game.copy()
    while not game.outcome:
        moves.append(plain_move(game))
        game.play(moves[-1])
    for move in moves[:-LAST_MOVES]:
        start.play(move)
    return start, moves[-LAST_MOVES:]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_to_its_end(visitor, name):
    game, moves = near_its_end(name)
    visitor.go(f"/table/{visitor.server.open(game)}")
    visitor.settle(None)
    visitor.photograph("board")
    assert visitor.fits
    for move in moves:
        visitor.make(game, move)
        game.play(move)
    visitor.sees(".ending h2", "Defeat")
    assert visitor.game.history == game.history


def test_moves_cross_an_online_table_both_ways(visitor):
    ada, bo = gather(visitor.server, roles=SEATS["pandemic"], seed="3")
    for friend in (ada, bo):
        friend.does("preferences", pauses="none")
    visitor.go(f"/online/{ada.table}/{ada.key}")
    visitor.settle(None)
    with bo.listening():
        for move in ("drive chicago", "drive montreal", "end"):
            visitor.make(visitor.game, move)
        bo.waits_until(lambda scene: scene["room"]["waiting_for"] == ["p2"])
        bo.plays("drive miami")
        visitor.sees(".prompt", "Bo has 3 actions left")
    visitor.click(".talk-button")
    visitor.click(".say-box input")
    visitor.driver.switch_to.active_element.send_keys("Mind Lagos")
    visitor.press("Send")
    visitor.sees(".chat-lines", "Mind Lagos")
    visitor.photograph("talk")
    visitor.press("People")
    visitor.aim("dialog h2")
    visitor.stroke((3, 3))
    visitor.wait_for("body:not(:has(dialog))")
