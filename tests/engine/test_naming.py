"""The words name the right seat and the right move: in solitaire, and in a replay's captions."""

import re
from contextvars import copy_context
from itertools import pairwise

import matches
import pytest

import vallum
from vallum.cli.terminal.narration import transcript
from vallum.i18n.catalogue import speak
from vallum.tables.model import Settings
from vallum.tables.replay import caption, replay_scene, replay_stops
from vallum.tables.table import Table

ROLES = ["consul", "magister-militum", "vestalis"]
OF_THE_HAND = {"drew", "discarded", "event-played", "corrupt-event-played", "recovered"}


def solitaire(hand, **fields):
    seats = [{"role": role, "hand": [] if number else hand} for number, role in enumerate(ROLES)]
    position = {"game": "fall-of-rome", "seats": seats, "treasury": [], "cubes": {"tingi": {"black": 1}}}
    return matches.from_position(position | {"active": "p2"} | fields, manual=True)


def played_out(name, seed, **options):
    game, bot = matches.new_game(name, seed=seed, **options), vallum.bot("random", seed=seed)
    while not game.outcome:
        game.play(bot.choose(game))
    return game


def captions(game):
    table = Table.around(game, [], Settings(), {})
    return [replay_scene(table, stop)["replay"]["caption"] for stop in range(len(replay_stops(game)))]


def test_solitaire_credits_the_hand_to_the_role_that_uses_it():
    seen = set()
    for seed in range(12):
        active, consulting = None, False
        for step in played_out("fall-of-rome", seed, players=1, roles=ROLES).history:
            consulting |= step.notation == "consult"
            for each in step.happenings:
                assert each.kind != "dealt"
                if each.kind == "turn-began":
                    active = each.args["seat"]
                elif each.kind in OF_THE_HAND:
                    assert each.args["seat"] == ("p3" if consulting else active)
                    seen.add((each.kind, each.args["seat"], consulting))
                    consulting &= each.kind != "drew"
    assert {("drew", "p2", False), ("event-played", "p3", False), ("discarded", "p3", True)} <= seen


def test_solitaire_asks_the_active_role_though_the_move_is_the_holders():
    unseen = solitaire([]).position()["unseen"]
    game = solitaire([*unseen[:7], "mortui-non-mordent"], cubes={"tingi": {"black": 2}, "roma": {"white": 1}})
    assert {move.seat for move in game.legal_moves()} == {"p1"}
    assert game.prompt.args["seat"] == Table.around(game, [], Settings(), {}).deciding == "p2"
    with pytest.raises(vallum.IllegalMoveError, match="p2 must first"):
        game.play("end")
    game.play("play mortui-non-mordent")
    assert (game.history[-1].seat, game.prompt.args["seat"]) == ("p1", "p2")
    assert transcript(game)[0] == "p2> play mortui-non-mordent"


def test_the_shared_hand_is_hidden_from_a_watcher_whoever_draws():
    game = played_out("fall-of-rome", 1, players=1)
    of_the_hand = [each for each in game.view(None).log if each.kind in ("drew", "dealt-to-share")]
    assert {each.args["card"] for each in of_the_hand} == {None}
    assert all(each.args["card"] for each in game.view("p2").log if each.kind in ("drew", "dealt-to-share"))


@pytest.mark.parametrize("spare", [[], ["milan"]])
def test_a_cure_is_one_stop_of_the_replay_and_its_caption_names_it(spare):
    price = ["chicago", "essen", "london", "madrid", "paris"]
    seats = [{"role": "medic", "hand": price + spare}, {"role": "scientist"}]
    game = matches.from_position({"game": "pandemic", "seats": seats, "cubes": {"paris": {"blue": 1}}})
    for move in ["cure blue", *(f"pay {card}" for card in price if spare)]:
        game.play(move)
    paid = ", pay Chicago, Essen, London, Madrid, Paris" if spare else ""
    assert captions(game) == [None, f"Medic: cure blue{paid}"]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "rome-must-fall"])
def test_every_caption_tells_its_move_from_every_other_kind(name, language):
    def check():
        speak(language)
        verbs = {}
        for seed in range(8):
            game = played_out(name, seed)
            table, stops, history = Table.around(game, [], Settings(), {}), replay_stops(game), game.history
            for first, last in pairwise(stops):
                said, verb = caption(table, range(first, last)), history[first].notation.split()[0]
                assert verbs.setdefault(said, verb) == verb
                assert not re.search(r"\bp\d\b|[{}]", said)
                assert language == "en" or not re.search(r"\b(the|to|with)\b", said)
        assert len(set(verbs.values())) >= 6

    copy_context().run(check)
