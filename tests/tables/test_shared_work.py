"""What is worked out once for many viewers, or remembered from other games, is what each would get alone."""

import json
import random
from contextlib import suppress

import pytest
from pydantic_core import to_json

from vallum.core.errors import IllegalMoveError
from vallum.engine.codes import kind_of, pack
from vallum.games.pandemic_family.journeys import known_steps
from vallum.games.pandemic_family.rules.state import Verb
from vallum.jit.bits import members
from vallum.tables.online import lobby, view
from vallum.tables.online.requests import NewOnlineTable
from vallum.tables.privacy import giver_to_ask, hidden_seats, possible_takes
from vallum.tables.scene import board_of, controls_for
from vallum.tables.viewer import viewer_of

PEOPLE = ["host", "ann", "bob"]


def tables_of_a_game(**options):
    """Every kind of move is as likely as any other."""
    rng, table = random.Random(1), lobby.open_lobby(NewOnlineTable(name="Host", players=3, seed="1", **options))
    for person, seat in zip(PEOPLE[1:], ["p2", "p3"], strict=True):
        table = lobby.hand_over(lobby.join(table, person, person, []), person, seat, person, [])
    table = lobby.start(table, "host")
    while table.playing and table.stored.revision < 70:
        yield table
        game = table.game.copy()
        verb = rng.choice(sorted({kind_of(code) for code in game.legal_codes}))
        game.play(game.move_of(rng.choice([code for code in game.legal_codes if kind_of(code) == verb])))
        table = table.moved(game, table.stored.marks, len(table.game.steps))


@pytest.mark.parametrize(
    "options",
    [
        {"game": "pandemic", "private_hands": True, "roles": ["dispatcher", "researcher", "operations-expert"]},
        {"game": "fall-of-rome", "roles": ["praefectus-classis", "regina-foederata", "consul"]},
    ],
    ids=["pandemic", "fall-of-rome"],
)
def test_each_viewer_is_sent_what_would_be_made_for_them_alone(options):
    tables = list(tables_of_a_game(**options))
    viewers = [viewer_of(table, person) for table in tables for person in PEOPLE]
    sent = [view.written_scene(each.table, each.holder, each.table.stored.revision, for_page=True) for each in viewers]
    assert len(tables) > 30
    for viewer, written in zip(viewers, sent, strict=True):
        known_steps.cache_clear()
        alone = {"board": board_of(viewer.table.game, viewer.hands), "controls": controls_for(viewer, viewer.moves())}
        assert {part: json.loads(written)[part] for part in alone} == json.loads(to_json(alone))


def test_every_card_that_could_be_asked_for_is_offered():
    counts = set()
    roles = ["medic", "researcher", "scientist"]
    for table in tables_of_a_game(game="pandemic", private_hands=True, roles=roles, first="p1"):
        game, seen, takes = table.game, 1 << table.game.state.active, {}
        for seat in members(hidden_seats(game, seen)):
            for code in (pack(Verb.TAKE, card, seat) for card in game.rules.words.city.names):
                with suppress(IllegalMoveError):
                    takes.setdefault(giver_to_ask(game, code, seen), []).append(code)
        assert possible_takes(game, seen) == takes
        counts |= {min(len(each), 2) for each in takes.values()}
    assert counts == {1, 2}
