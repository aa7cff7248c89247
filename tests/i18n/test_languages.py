"""English and Japanese on the server. `web/tools/catalogues.js` checks the page's own words whenever it is built."""

import json
import re
import string
from contextvars import copy_context
from pathlib import Path

import matches
import pytest
from friends import gather, hears

import vallum
from vallum.i18n.catalogue import LANGUAGES, entries_of, speak

SOURCE = Path(vallum.__file__).parent
PACKAGES = sorted(".".join(file.parents[1].relative_to(SOURCE.parent).parts) for file in SOURCE.rglob("en.toml"))
TRANSLATED = [package for package in PACKAGES if not package.endswith((".cli", ".terminal"))]
GAMES = ["pandemic", "fall-of-rome", "rome-must-fall"]
JAPANESE = {"Vallum-Language": "ja"}
ENGLISH = re.compile(r"\b(the|and|is|of|to|in|has|with)\b", re.IGNORECASE)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("package", TRANSLATED)
def test_catalogues_have_the_same_keys_and_placeholders(package, language):
    english, other = entries_of(package, "en"), entries_of(package, language)
    from_data = {key for key in other if key.startswith(("name.", "place.", "field.", "slot."))} - set(english)
    assert set(other) - from_data == set(english)
    assert {key: placeholders(other[key]) for key in english} == {key: placeholders(english[key]) for key in english}


@pytest.mark.parametrize("name", GAMES[:2])
def test_every_city_has_a_japanese_name_that_is_read_as_that_city(server, name):
    cities = server.api.get("games", headers=JAPANESE).json()[name]["cities"]
    notation, move = matches.new_game(name).rules.notation, "drive {}" if name == "pandemic" else "march {} 0"
    assert len(cities) >= 30
    for city, facts in cities.items():
        assert not facts["name"].isascii()
        assert notation.write(notation.read(move.format(facts["name"]))) == move.format(city)


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_told_without_english(name):
    game, bot = matches.new_game(name, seed=3), vallum.bot("random", seed=1)
    while not game.outcome:
        game.play(bot.choose(game))

    def told():
        speak("ja")
        return [str(each) for step in game.history for each in step.happenings]

    lines = copy_context().run(told)
    assert len(lines) > 50
    assert [line for line in lines if line.isascii() or ENGLISH.search(line)] == []


@pytest.mark.parametrize("typed", ["drive シカゴ", "ｄｒｉｖｅ　ｼｶｺﾞ", "drive しかご"])  # noqa: RUF001
def test_a_city_is_read_as_japanese_is_typed(server, typed):
    table = server.new("pandemic", seed="1")
    server.play(table, typed)
    assert server.stored_game(table).history[-1].notation == "drive chicago"


def test_a_move_is_refused_in_the_language_of_the_request(server):
    table = server.new("pandemic", seed="1")
    body = {"revision": server.scene(table)["revision"], "moves": ["drive tokyo"]}
    japanese, english = (server.api.post(f"tables/{table}/moves", json=body, headers=each) for each in (JAPANESE, {}))
    assert "東京" in japanese.json()["error"]
    assert not ENGLISH.search(japanese.json()["error"])
    assert "Tokyo" in english.json()["error"]


@pytest.mark.parametrize(
    ("position", "named"),
    [
        ({"game": "pandemic", "seats": [{"role": "medic"}] * 2}, "衛生兵"),
        ({"game": "fall-of-rome", "seats": [{"role": "consul"}, {"role": "mercator"}]}, "勝利"),
    ],
)
def test_the_editor_hears_why_a_position_is_impossible_in_its_language(server, position, named):
    cause = server.api.post("positions/check", json={"position": position}, headers=JAPANESE).json()["error"]
    assert named in cause
    assert not ENGLISH.search(cause)


def test_players_at_one_table_may_differ(server):
    ada, bo = gather(server, page=True)
    with ada.listening() as english, bo.listening(language="ja") as japanese:
        ada.plays("drive chicago")
        told = [
            hears(socket, "scene", lambda scene: "pawn-moved" in json.dumps(scene)) for socket in (english, japanese)
        ]
    assert ["シカゴ" in json.dumps(scene, ensure_ascii=False) for scene in told] == [False, True]
