"""`vallum play --private-hands` prints nothing that depends on a hidden card."""

import json
import re

import pytest

from vallum.bots.planner import Planner
from vallum.coach.adviser import Adviser

OWN = ["lima", "paris"]
TABLE = {"game": "pandemic", "difficulty": "standard", "cubes": {"chicago": {"blue": 3}, "miami": {"yellow": 3}}}
HIDDEN = (["airlift", "one-quiet-night"], ["tokyo", "atlanta"])


@pytest.fixture
def play(command, tmp_path, monkeypatch):
    def think(self, game, level, constraints=None, lines=1):
        return Planner.shipped(game.name).think(game.state, level, 0, constraints, lines), False

    monkeypatch.setattr(Adviser, "start", lambda self: self)
    monkeypatch.setattr(Adviser, "think", think)

    def run(other_hand, typed, options="", third=()):
        hands = {"medic": OWN, "researcher": other_hand, "scientist": list(third)}
        seats = [{"role": role, "hand": hand} for role, hand in hands.items()]
        (tmp_path / "start.json").write_text(json.dumps(TABLE | {"seats": seats}))
        return command(f"play --position start.json --seed 3 --private-hands {options}", typed)

    return run


def on_screen(printed):
    return printed.partition("Saved.")[0]


@pytest.mark.parametrize("options", ["", "--bots p2,p3"])
def test_hints_refusals_and_menus_are_the_same_whatever_another_holds(play, options):
    tries = "take tokyo p2\ntake tokyo\nplay airlift p1 lima\nplay one\ndiscard tokyo\ngive tokyo p2\ndirect tokyo\n"
    typed = f"hint\n{tries}show p1\nhint\nchance\nchance\nodds\npiles\nmap\nlog\n{tries}hint\nhint 1 step\nundo\n"
    first, second = (on_screen(play(hand, typed, options)) for hand in HIDDEN)
    assert first == second
    assert "'show p2'" in first
    assert "Took back" in first


def test_the_pauses_of_a_turn_are_the_same_whoever_holds_an_event(play):
    first, second = (on_screen(play(hand, "end\n\n\n")) for hand in HIDDEN)
    assert first == second
    assert "Enter continues." in first


def test_a_bot_plays_the_same_whatever_a_person_holds(play, tmp_path):
    def bots_turn(hand):
        seats = [{"role": "scientist", "hand": ["essen", "milan", "paris"]}, {"role": "researcher", "hand": hand}]
        position = TABLE | {"seats": [*seats, {"role": "medic"}]}
        (tmp_path / "bot.json").write_text(json.dumps(position))
        return on_screen(play(hand, "\nno\nno\n", "--position bot.json --bots p1")).partition("draws")[0]

    first, second = bots_turn(["chicago", "london"]), bots_turn(["tokyo", "airlift"])
    assert first == second
    assert "p1 (" in first


def test_a_lone_person_is_stopped_only_for_their_own_events(play):
    assert "Enter continues." not in play(HIDDEN[1], "end\n" + "no\n" * 4, "--bots p2,p3", third=["forecast"])


def test_each_of_several_people_asks_for_their_hand_and_keeps_it_for_their_turn(play):
    screens = play(HIDDEN[1], "show p1\ndrive miami\nend\n" + "\n" * 3).lower().split("\n> ")
    shows_own = [bool(re.search(r"lima.*paris|paris.*lima", screen)) for screen in screens]
    assert shows_own[:4] == [False, True, True, True]
    turn_of_p2 = next(screen for screen in screens if "'show p2'" in screen)
    assert not re.search(r"lima.*paris|paris.*lima|tokyo.*atlanta|atlanta.*tokyo", turn_of_p2)


def test_a_card_is_taken_from_a_hand_that_is_shown(play):
    assert "No:" not in play(HIDDEN[1], "show p2\ntake tokyo p2\n")


def test_a_private_game_is_resumed_as_one(play, command):
    path = re.search(r"--resume (\S+)", play(HIDDEN[0], "drive miami\n"))[1]
    assert "airlift" not in command(f"play --resume {path}", "").lower()


def test_fall_of_rome_gives_no_hint_from_hidden_hands(command):
    printed = command("play fall-of-rome --seed 1 --private-hands", "hint\nchance\nshow p1\n")
    assert printed.count("need open hands") == 2
