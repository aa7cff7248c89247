"""On the Brink's lessons, and the reasons for its log's lines."""

import json
from importlib import resources

import matches
import pytest

import vallum
from coach.test_teaching import reasons
from vallum.coach.tutorials import tutorial_of
from vallum.i18n.catalogue import LANGUAGES

GAME = "on-the-brink"


def taught(lesson, beats=None):
    tutorial = tutorial_of(GAME, lesson)
    game = tutorial.start()
    for beat in tutorial.beats[:beats]:
        for move in beat:
            game.play(move)
    return game


def explained(game):
    """Each line of the log, with its reason."""
    lines = [str(each) for step in game.history for each in step.happenings]
    return dict(zip(lines, (reason.text for reason in reasons(game, "en")), strict=True))


def after(seats, *moves, **fields):
    seats = [{"city": "atlanta", "hand": []} | seat for seat in (*seats, {"role": "researcher", "city": "lima"})]
    position = {"game": "pandemic", "on_the_brink": True, "difficulty": "standard", "seats": seats}
    game = matches.from_position(position | fields, seed=1)
    for move in moves:
        game.play(move)
    return explained(game)


def test_the_lesson_of_the_strain_needs_a_fifth_card_and_a_treatment():
    dearer, held = taught("virulent-strain", 2).position(), taught("virulent-strain", 5)
    assert (dearer["strain"], dearer["strain_cards"]) == ("blue", ["complex-molecular-structure"])
    with pytest.raises(vallum.VallumError, match="Government Interference"):
        held.play("drive atlanta")
    assert taught("virulent-strain", 6).position()["cubes"]["washington"] == {"blue": 1}
    game = taught("virulent-strain")
    assert game.outcome.won
    assert "one card more" in explained(game)["p1 finds the cure for blue!"]


def test_the_lesson_of_mutation_adds_purple_in_three_ways():
    cubes = taught("mutation", 3).position()["cubes"]
    purple = {city: each["purple"] for city, each in cubes.items() if "purple" in each}
    assert purple == {"tokyo": 3, "bogota": 1, "cairo": 2}
    game = taught("mutation")
    why = explained(game)
    assert game.outcome.won
    assert why["Tokyo rises to 3 purple."].startswith("Mutation Threatens was drawn")
    assert why["Bogotá rises to 1 purple."].startswith("Mutation 1 came up")
    assert "adds a purple cube too" in why["Cairo rises to 2 purple."]
    assert "adds one cube" in why["Cairo rises to 2 black."]


def test_each_lesson_is_resumed_by_itself(server):
    def begin(lesson):
        return server.api.post(f"lessons/{GAME}/{lesson}")

    strain, mutation = (begin(lesson).json()["id"] for lesson in ("virulent-strain", "mutation"))
    assert begin("virulent-strain").json()["id"] == strain != mutation
    assert "Washington" in server.scene(strain)["lesson"]["task"]
    assert "Miami" in server.post(mutation, "moves", moves=["end"]).json()["error"]
    assert begin("bio-terrorist").json()["error"] == "This game has no lesson on 'bio-terrorist'."


@pytest.mark.parametrize(("role", "limit"), [("medic", 5), ("archivist", 6)])
def test_a_discard_is_explained_by_the_limit_of_that_hand(role, limit):
    hand = ["paris", "milan", "essen", "tokyo", "cairo", "delhi"][:limit]
    seats = [{"role": role, "hand": hand}, {"role": "scientist", "hand": ["re-examined-research"]}]
    why = after(seats, "play re-examined-research p1 osaka", "discard paris", hand_limit=5, discard=["osaka"])
    assert why["p1 discards Paris."].startswith(f"This hand may hold {limit} cards")


def test_two_cubes_that_go_on_one_drive_have_their_own_reasons():
    seats = [{"role": "containment-specialist", "hand": ["mobile-hospital"]}]
    why = after(
        seats, "play mobile-hospital", "drive miami", "remove miami blue", cubes={"miami": {"yellow": 2, "blue": 1}}
    )
    assert "Containment Specialist" in why["Miami loses 1 yellow."]
    assert why["Miami loses 1 blue."].startswith("Mobile Hospital was played")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_of_the_log_has_a_reason_and_a_place_in_the_rules(language):
    reference = resources.files("vallum.server") / "static" / "rules" / language / f"{GAME}.json"
    sections = {section["id"] for section in json.loads(reference.read_text("utf-8"))}
    games = [taught("virulent-strain"), taught("mutation")]
    for seed in range(12):
        options = {"virulent_strain": True, "mutation": True, "players": 2 + seed % 4, "hand_limit": 5 + seed % 3}
        game, bot = matches.new_game("pandemic", seed=seed, **options), vallum.bot("random", seed=seed)
        while not game.outcome:
            game.play(bot.choose(game))
        games.append(game)
    found = [reason for game in games for reason in reasons(game, language)]
    assert {reason.topic for reason in found} <= sections
    assert [text for text, _ in found if not text.endswith("." if language == "en" else "。") or "{" in text] == []
