"""Every kind of refusal, asked for in Japanese."""

import base64
import json
import re
from contextvars import copy_context

import matches
import pytest
from engine.test_files import BROKEN, DAMAGED
from engine.test_positions import IMPOSSIBLE, PANDEMIC
from english import english_in
from friends import gather

import vallum
from i18n.test_languages import TRANSLATED
from vallum.i18n.catalogue import entries_of, speak
from vallum.service.storage.store import Store

JAPANESE = {"Vallum-Language": "ja"}
AS_JSON = JAPANESE | {"Content-Type": "application/json"}


def check(answer, *typed):
    assert answer.is_error
    error = answer.json()["error"]
    assert not error.isascii()
    assert english_in(error, typed) == [], error
    return error


def as_file(contents):
    text = contents if isinstance(contents, str | bytes) else json.dumps(contents)
    return text.encode() if isinstance(text, str) else text


def sendable(cases):
    """The guard refuses a larger one before it has arrived, as `test_requests` shows."""
    files = [(as_file(contents), words) for contents, words in cases]
    return [pytest.param(file, id=words) for file, words in files if len(file) <= 2**20]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Field required", ["Field", "required"]),
        ("2行目：not valid", ["not", "valid"]),
        ("衛生兵は Atlanta にいます", ["Atlanta"]),
        ("seats.0.role：衛生兵", ["seats", "role"]),
        ("'no such file' です", ["no", "such", "file"]),
        ("席1・役割（seats.0.role）：'medik' という役割はありません。Vallum", []),
    ],
)
def test_the_detector_finds_a_single_english_word(text, words):
    assert english_in(text) == words


@pytest.mark.parametrize("package", TRANSLATED)
def test_no_japanese_entry_has_english_in_it(package):
    entries = {key: re.sub(r"\{[^{}]*\}", "", text) for key, text in entries_of(package, "ja").items()}
    assert {key: text for key, text in entries.items() if english_in(text)} == {}


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "rome-must-fall"])
def test_every_name_of_a_game_and_every_form_of_a_move_is_japanese(name):
    rules = matches.new_game(name).rules

    def left_in_english():
        speak("ja")
        names = [text for key, text in rules.catalogue.entries.items() if key.startswith("name.")]
        blanks = [word for form in rules.notation.forms.values() for word in re.findall("[A-Z]+", form.usage)]
        return [text for text in names + blanks if english_in(text)]

    assert copy_context().run(left_in_english) == []


@pytest.mark.parametrize("file", sendable(IMPOSSIBLE))
def test_positions(server, file):
    check(server.api.post("positions/read", content=file, headers=JAPANESE), "True")


@pytest.mark.parametrize("file", sendable(DAMAGED))
def test_records(server, file):
    check(server.api.post("records", content=file, headers=JAPANESE), "infect lima")


@pytest.mark.parametrize("file", sendable(BROKEN))
def test_sheets(server, file):
    check(server.api.post("sheet/check", content=file, headers=JAPANESE))


@pytest.mark.parametrize(
    "record",
    ["hello", *(f"vallum-deck: 1\ngame: {rest}" for rest in ("chess", "rome-must-fall", "pandemic\nshuffle lima"))],
)
def test_decks(server, record):
    check(server.api.post("decks", json={"game": "pandemic", "record": record}, headers=JAPANESE), "shuffle lima")


@pytest.mark.parametrize(
    "options",
    [
        {"game": "chess"},
        {"players": 9},
        {"players": 3, "roles": ["medic", None]},
        {"roles": ["medic"]},
        {"roles": ["medic", "medic"]},
        {"roles": ["medik", None]},
        {"difficulty": "hard"},
        {"first": "p4"},
        {"seed": "x"},
        {"seed": "9" * 100},
        {"caput_mundi": True},
        {"bots": ["clever"]},
        {"bots": [None, None, "casual"]},
        {"game": "fall-of-rome", "private_hands": True},
        {"game": "fall-of-rome", "difficulty": "legendary"},
        {"game": "fall-of-rome", "players": 1, "roles": ["mercator", None, None]},
        {"game": "fall-of-rome", "players": 1, "roles": [None]},
        {"game": "rome-must-fall", "players": 2},
        {"game": "rome-must-fall", "bots": ["casual"]},
        {"game": "rome-must-fall", "sheet_file": "?"},
        {"game": "rome-must-fall", "sheet_file": base64.b64encode(b"{").decode()},
    ],
    ids=str,
)
def test_options(server, options):
    check(server.api.post("tables", json={"game": "pandemic"} | options, headers=JAPANESE))


@pytest.mark.parametrize("move", ["fly", "drive", "drive pariss", "drive tokyo", "give paris", "x" * 200, "continue"])
def test_moves(server, move):
    table = server.new("pandemic")
    body = {"revision": server.scene(table)["revision"], "moves": [move]}
    check(server.api.post(f"tables/{table}/moves", json=body, headers=JAPANESE), move, "drive paris")


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("tables", "{", "JSON"),
        ("tables", "[" * 100_000, "読"),
        ("tables", [], "項目"),
        ("tables", {}, "ゲーム"),
        ("tables", {"game": 1}, "文字列"),
        ("tables", {"game": "pandemic", "players": "x"}, "整数"),
        ("tables", {"game": "pandemic", "take_backs": 7}, "待った"),
        ("tables", {"game": "pandemic", "names": "x"}, "リスト"),
        ("tables", {"game": "pandemic", "names": ["x" * 25]}, "24文字"),
        ("tables", {"game": "pandemic", "names": ["x"] * 6}, "5個"),
        ("tables", {"game": "pandemic", "x": 1}, "項目はありません"),
        ("v1/tables", {"game": "pandemic", "name": " "}, "入力"),
        ("v1/tables", {"game": "pandemic", "name": "a", "pace": 11}, "10以下"),
        ("v1/tables", {"game": "pandemic", "name": "a", "pace": -1}, "0以上"),
        ("v1/tables", {"game": "pandemic", "name": "a", "pace": "x"}, "数"),
        ("positions", {"position": PANDEMIC, "purpose": "x"}, "'play'、'analyse'、'companion'"),
        ("tables/nothing/undo", {"revision": 1}, "ゲーム"),
        ("nowhere", {}, "アドレス"),
        ("records", " " * (2**20 + 1), "1 MiB"),
    ],
    ids=lambda value: str(value)[:50].encode("ascii", "replace").decode(),
)
def test_requests(server, route, body, words):
    headers = AS_JSON | {"Connection": "close"}  # as a refused body may lie unread
    assert words in check(server.api.post(route, content=as_file(body), headers=headers))


def test_an_address_that_a_browser_opens_by_itself(server):
    answer = server.api.get("nowhere", headers={"Accept-Language": "ja-JP,en;q=0.5"})
    assert answer.status_code == 404
    check(answer)
    chosen = server.api.get("nowhere", headers={"Accept-Language": "ja", "Vallum-Language": "en"})
    assert chosen.json() == {"error": "there is nothing at that address"}


def test_an_online_table(server):
    host, guest = gather(server)
    revision = host.scene["revision"]
    for route, body in [
        ("moves", {"revision": revision, "moves": ["drive chicago"]}),
        ("moves", {"revision": revision + 9, "moves": ["end"]}),
        ("moves", {"revision": revision, "moves": []}),
        ("seat", {"seat": "p9"}),
        ("seat", {"seat": "p1"}),
        ("ping", {"city": "pariss"}),
        ("chat", {"text": ""}),
        ("start", {}),
    ]:
        headers = JAPANESE | {"Authorization": f"Bearer {guest.key}"}
        check(server.api.post(f"v1/tables/{host.table}/{route}", json=body, headers=headers))


def test_files_and_storage(tmp_path):
    def refusal(act):
        speak("ja")
        with pytest.raises(vallum.VallumError) as raised:
            act()
        return str(raised.value)

    (tmp_path / "tables.sqlite3").write_text("no database" * 99)
    game = matches.new_game("pandemic")
    for act, words in [
        (lambda: matches.load(tmp_path / "gone"), "フォルダーはありません"),
        (lambda: game.save(tmp_path), "通常のファイル"),
        (lambda: Store(tmp_path), "データベースのファイルではありません"),
    ]:
        error = copy_context().run(refusal, act)
        assert words in error
        assert english_in(error, [str(tmp_path), "gone", "tables.sqlite3"]) == []
