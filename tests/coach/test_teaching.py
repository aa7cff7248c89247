"""The guided first games, and the reasons for the log's lines."""

import json
from contextvars import copy_context
from importlib import resources

import matches
import pytest
from friends import Friend, gather

import vallum
from vallum.coach.explanations import why
from vallum.coach.tutorials import tutorial_of
from vallum.i18n.catalogue import LANGUAGES, speak

GAMES = ["pandemic", "fall-of-rome", "rome-must-fall"]
OF_CARDS = {"pawn-moved", "drew", "crisis-began", "intensified", "overflowed", "settled", "won"}
OF_DICE = {"die-rolled", "cube-gained", "held", "circle-lost", "raid-lost", "cubes-spent", "won"}


def begin(server, name):
    return server.api.post(f"lessons/{name}").raise_for_status().json()["id"]


def reasons(game, language):
    def explain():
        speak(language)
        words = game.rules.catalogue.extended("vallum.coach.explanations")
        places = [(step, index) for step, each in enumerate(history) for index in range(len(each.happenings))]
        return [why(game, history, step, index, words) for step, index in places]

    history = list(game.history)
    return copy_context().run(explain)


def taught(name):
    game = tutorial_of(name).start()
    for beat in tutorial_of(name).beats:
        for move in beat:
            game.play(move)
    return game


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_shows_what_it_promises_and_ends_in_a_win(name):
    game = taught(name)
    kinds = [each.kind for step in game.history for each in step.happenings]
    assert game.outcome.won
    assert set(kinds) >= (OF_DICE if name == "rome-must-fall" else OF_CARDS)
    if name != "rome-must-fall":
        assert kinds.count("overflowed") == 2
        assert any(step.notation.startswith("play") for step in game.history)


@pytest.mark.parametrize(
    ("name", "chain"), [("pandemic", ["essen", "london"]), ("fall-of-rome", ["narona", "aquileia"])]
)
def test_a_lesson_names_the_cities_of_its_chain(name, chain):
    happenings = [each for step in taught(name).history for each in step.happenings]
    assert [each.args["city"] for each in happenings if each.kind == "overflowed"] == chain
    assert all(city in tutorial_of(name).say(14, "idea").lower() for city in chain)


def test_a_wrong_move_gets_a_nudge_and_a_lesson_is_resumed_until_it_is_won(server):
    table = begin(server, "pandemic")
    refusal = server.post(table, "moves", moves=["drive miami"])
    assert refusal.json()["error"] == "Not yet. Drive to Washington: choose it on the map."
    server.play(table, "Drive  WASHINGTON")
    assert begin(server, "pandemic") == table
    assert server.scene(table)["lesson"]["beat"] == 2
    for beat in tutorial_of("pandemic").beats[1:]:
        server.play(table, *beat)
    assert server.scene(table)["lesson"]["task"] is None
    assert begin(server, "pandemic") != table


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_every_line_of_the_log_has_a_reason_and_a_place_in_the_rules(name, language):
    reference = resources.files("vallum.server") / "static" / "rules" / language / f"{name}.json"
    sections = {section["id"] for section in json.loads(reference.read_text("utf-8"))}
    games = [taught(name)]
    for seed in range(40):
        players = {} if name == "rome-must-fall" else {"players": 2 + seed % 3}
        game, bot = matches.new_game(name, seed=seed, **players), vallum.bot("random", seed=seed)
        while not game.outcome:
            game.play(bot.choose(game))
        games.append(game)
    found = [reason for game in games for reason in reasons(game, language)]
    assert {reason.topic for reason in found} <= sections
    assert [text for text, _ in found if not text.endswith("." if language == "en" else "。") or "{" in text] == []


def test_an_invasion_that_falls_back_names_the_cities_that_it_passed():
    texts = [text for text, topic in reasons(taught("fall-of-rome"), "en") if topic == "invasion"]
    assert any(text.startswith("Patrae and Athenae had no Visigoths") for text in texts)


def test_a_reason_does_not_give_away_a_private_card(server):
    ada, _ = gather(server, private_hands=True)
    game, watcher = server.stored_game(ada.table), Friend(server, ada.table)
    deals = [(step, each) for step, each in enumerate(game.history) if each.notation.startswith("deal")]
    assert deals
    for step, deal in deals:
        text = watcher.get(f"why/{step}/0").raise_for_status().json()["text"]
        assert game.rules.catalogue.name(deal.notation.split()[-1]) not in text
    assert watcher.get("why/9999/0").status_code == 400
