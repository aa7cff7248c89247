"""On the Brink and the house rules in the terminal and the notebook."""

import json

import matches
import pytest

import vallum
from cli.test_cli import moves_of, saved_path
from vallum.bots.calibration import is_untrained
from vallum.cli.terminal.saving import SavedGame
from vallum.cli.terminal.session import Session
from vallum.coach.adviser import Adviser

POSITION = {
    "game": "pandemic",
    "virulent_strain": True,
    "mutation": True,
    "difficulty": "legendary",
    "hand_limit": 6,
    "seats": [
        {"role": "field-operative", "city": "miami", "hand": ["remote-treatment"], "samples": {"blue": 2}},
        {"role": "archivist", "city": "paris", "hand": []},
    ],
    "cubes": {"miami": {"yellow": 1, "purple": 2}, "paris": {"blue": 3}},
    "epidemics": 3,
    "strain": "blue",
    "strain_cards": ["unacceptable-loss", "government-interference", "slippery-slope"],
    "strain_cubes_lost": 4,
    "travel_ban": "p2",
    "infection_deck": [["paris", "miami"]],
}


@pytest.fixture
def play(command, tmp_path):
    file = tmp_path / "position.json"
    file.write_text(json.dumps(POSITION))
    return lambda typed: command(f"play --position {file} --seed 1", typed)


def test_the_board_shows_what_is_in_force(play):
    said = " ".join(play("odds\n").split())
    assert "B blue, supply 15" in said  # three on the map, two samples, and four lost
    assert "Infection rate 1" in said
    assert "P purple, supply 10: Miami 2" in said
    assert "p2 cannot leave Paris until blue is treated there." in said
    assert "The hand limit is 6, and 7 for the Archivist." in said
    assert "Paris: 1 OUTBREAK, as 2" in said
    assert "Miami: 1 yellow, 1 purple" in said


def test_the_new_moves_can_be_shortened(play):
    assert moves_of(saved_path(play("sam pur\nrel b\nremote\nrem par\nrem mia y\n"))) == [
        "sample purple",
        "release blue",
        "play remote-treatment",
        "remove paris blue",
        "remove miami yellow",
    ]


@pytest.mark.parametrize(
    ("topic", "heading"), [("strain", "VIRULENT STRAIN"), ("purple", "MUTATION"), ("legendary", "DIFFICULTY")]
)
def test_help_finds_the_rules(play, topic, heading):
    assert heading in play(f"help {topic}\n").splitlines()


def test_a_newcomer_is_asked_about_the_challenges_and_plays_by_numbers(command):
    game = matches.load(saved_path(command("play", "4\nno\nyes\n5\nleg\n" + "1\n" * 3000)))
    position = game.position()
    assert (position["virulent_strain"], position["mutation"], len(position["seats"])) == (False, True, 5)
    assert game.header.options.difficulty == "legendary"
    assert game.outcome


def test_every_screen_fits_and_offers_every_move(capsys):
    for seed in range(3):
        game = matches.new_game("pandemic", seed=seed, players=5, virulent_strain=True, mutation=True, hand_limit=9)
        session, bot = Session(game, SavedGame(game), keyboard=None, bots={}), vallum.bot("random", seed=seed)
        while not game.outcome:
            session.draw()
            screen = capsys.readouterr().out.splitlines()
            assert len(screen) <= 40
            assert max(map(len, screen)) <= 100
            offered = sorted(each for entry in session.menu.entries for each in entry.moves)
            assert offered == sorted(map(str, game.legal_moves()))
            game.play(bot.choose(game))


@pytest.mark.parametrize(("event", "waits"), [("rapid-vaccine-deployment", True), ("airlift", False)])
def test_a_bot_waits_after_its_cure_for_a_persons_vaccine(event, waits, monkeypatch):
    monkeypatch.setattr(Adviser, "start", lambda adviser: adviser)  # no bot has to think here
    seats = [
        {"role": "scientist", "city": "atlanta", "hand": ["paris", "milan", "essen", "london"]},
        {"role": "archivist", "city": "lima", "hand": [event]},
    ]
    position = {"game": "pandemic", "on_the_brink": True, "difficulty": "standard", "cubes": {"paris": {"blue": 2}}}
    game = matches.from_position(position | {"seats": seats}, seed=1)
    team = Session(game, SavedGame(game), keyboard=None, bots={0: "casual"}).team
    team.go_on()
    game.play("cure blue")
    assert team.is_due() is not waits
    assert ("follows a cure" in team.waiting_note()) is waits
    team.go_on()
    assert team.is_due()


def test_the_notebook_shows_what_is_in_force():
    assert "The strain is blue." in vallum.from_position(POSITION)._repr_svg_()


@pytest.mark.parametrize(
    ("name", "options", "untrained"),
    [
        ("pandemic", {"difficulty": "legendary"}, False),
        ("pandemic", {"epidemics": 5, "hand_limit": 7}, False),
        ("pandemic", {"epidemics": 2}, True),
        ("pandemic", {"events": []}, True),
        ("pandemic", {"strict_events": True}, True),
        ("fall-of-rome", {"caput_mundi": True}, False),
        ("fall-of-rome", {"hand_limit": 9}, True),
        ("rome-must-fall", {}, False),
    ],
)
def test_a_chance_is_rough_only_under_rules_that_were_not_trained(name, options, untrained):
    assert is_untrained(matches.new_game(name, seed=1, **options)) is untrained
