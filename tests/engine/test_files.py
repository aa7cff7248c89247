"""Records and sheets: as people save them, damaged, and from earlier releases."""

import json
import os
import stat
from pathlib import Path

import matches
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vallum
from vallum.core.files import decode, parse_json
from vallum.engine.correcting import correct
from vallum.engine.record import read_correction
from vallum.engine.starting import from_record
from vallum.games.rome_must_fall.rules.sheet import built_in_text

SAMPLES = Path(__file__).parents[1] / "samples"
RECORDS = sorted(SAMPLES.glob("record-*.txt"))
RECORD = (SAMPLES / "record-1-pandemic.txt").read_text("utf-8")

AS_SAVED = {
    "crlf and bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.replace("sao-paulo", "São Paulo").encode("cp1252"),
    "blank lines and indents": lambda text: ("\n\n" + text.replace("\n", " \t\n\n  ")).encode(),
    "no last newline": lambda text: text.strip().encode(),
}


def written(tmp_path, contents):
    path = tmp_path / "file.txt"
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return path


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_stored_record_opens_whole_and_its_seed_still_deals_the_same(path):
    game = matches.load(path)
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert {key: game.position()[key] for key in expected} == expected
    moves, lines = [step for step in game.history if step.seat or step.is_correction], game.record()
    redealt = from_record(path.read_text("utf-8").partition("\n\n")[0])
    for move in moves:
        if move.is_correction:
            correct(redealt, read_correction(move.notation))
        else:
            redealt.play(move.notation)
    assert redealt.record() == lines


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("position-*.json")), ids=lambda path: path.stem)
def test_a_stored_position_opens_whole(path):
    stored = json.loads(path.read_text("utf-8"))
    position = matches.from_position(stored, manual=True).position()
    assert {key: position[key] for key in stored} == stored


def test_a_stored_sheet_opens_whole():
    path = SAMPLES / "sheet-1.json"
    assert matches.new_game("rome-must-fall", sheet=path).position()["sheet"] == json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_a_record_reads_the_same_however_it_was_saved(path, save, tmp_path):
    assert matches.load(written(tmp_path, save(path.read_text("utf-8")))).record() == matches.load(path).record()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "note", ["São", "ÀÉÎÕÜ ßßß ñññ", "☺☺ !!! ??? ###", "coding: latin-1 é", "東京の方へ" * 90, "🎲"]
)
def test_no_comment_makes_a_short_file_read_in_another_encoding(note, encoding):
    data = f"vallum-deck: 1\ngame: pandemic\n\n# {note}\n# plain".encode(encoding, "replace")
    assert decode(data, vallum.RecordError) == data.decode(encoding)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[True, FALSE, None, 'None', \"True // x\"]", [True, False, None, "None", "True // x"]),
        ("\ufeff{\u200b'a':\u00a01, /* it's [[ */ b: [2,], } // \"", {"a": 1, "b": [2]}),
        (json.dumps("🎲"), "🎲"),
    ],
)
def test_json_may_be_typed_loosely(typed, meant):
    assert parse_json(typed, vallum.SheetError) == meant


def test_a_record_may_be_typed_loosely(tmp_path):
    loose = "# our game\n" + RECORD.upper().replace("-", " ").replace(": ", " :").replace("END\n", "End  # phew\n")
    assert matches.load(written(tmp_path, loose)).record() == RECORD


def test_a_resumed_game_keeps_its_deal_and_its_undo(tmp_path):
    game = matches.new_game("pandemic", seed=4)
    start = game.position()
    game.play("drive miami")
    game.save(tmp_path / "game.txt")
    resumed, redealt = matches.load(tmp_path / "game.txt"), matches.load(tmp_path / "game.txt", seed=5)
    assert resumed.play("end") == game.play("end") != redealt.play("end")
    resumed.undo()
    resumed.undo()
    assert resumed.position() == start


DAMAGED = [
    ("", "empty"),
    (b"\x89PNG\0\0\xff", "not a text file"),
    ("hello\n", "line 1: not a Vallum record"),
    (RECORD + " " * 2**20, "the limit is 1 MiB"),
    (RECORD.replace("record: 1", "record: 3"), "line 1: the record has format 3"),
    (RECORD.replace("rules: 1", "rules: 9"), "line 3: rules: the record follows revision 9"),
    (RECORD.replace("game: pandemic\n", ""), "no 'game' line"),
    (RECORD.replace("roles:", "#"), "no 'roles' line"),
    (RECORD.replace("players: 3", "players: 7"), "line 4: players: must be a whole number from 2 to 4"),
    (RECORD.replace("players: 3", "players: 3\nplayers: 3"), "line 5: players is given twice"),
    (RECORD.replace("players: 3", "players: " + "9" * 5000), "line 4: players: '999"),
    (RECORD.replace("difficulty", "dificulty"), "line 6: unknown header 'dificulty'; did you mean 'difficulty'?"),
    (RECORD.replace("\n\n", "\n\nend\n"), "line 9: cannot play 'end': nothing is played until set-up is finished"),
    (RECORD.replace("\n\n", "\n\ninfect lima\ninfect lima\n"), "line 10: cannot play 'infect lima': Lima is in the"),
    (RECORD + "end\n", "cannot play 'end': the game is over"),
    ('vallum-record: 1\ngame: rome-must-fall\nrules: 1\nsheet: "other.json"', "line 4: sheet: must be a JSON object"),
    ("vallum-record: 1\ngame: pandemic\nrules: 1\nposition: " + "[" * 9999, "line 4: position: nested too deeply"),
    ('vallum-record: 1\ngame: pandemic\nrules: 1\nposition: {"game": "rome-must-fall"}', "the record is of pandemic"),
]


@pytest.mark.parametrize(("contents", "words"), DAMAGED, ids=[words for _, words in DAMAGED])
def test_a_damaged_record_is_refused_with_its_place_and_cause(contents, words, tmp_path):
    path = written(tmp_path, contents)
    before = path.read_bytes()
    with pytest.raises(vallum.RecordError) as refusal:
        matches.load(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert words in str(refusal.value)
    assert path.read_bytes() == before


@given(data=st.data())
def test_any_damage_to_a_record_is_refused_or_replays(data):
    text = data.draw(st.sampled_from(RECORDS)).read_text("utf-8")
    start = data.draw(st.integers(0, text.index("\n\n") + 50))
    damaged = text[:start] + data.draw(st.text(max_size=3)) + text[start + data.draw(st.integers(0, 9)) :]
    try:
        game = from_record(damaged)
    except vallum.RecordError:
        return
    assert from_record(game.record()).position() == game.position()


@pytest.mark.parametrize("name", ["missing.txt", ".", "nul\0.txt"])
def test_a_file_that_cannot_be_read_is_named(name, tmp_path):
    with pytest.raises(vallum.RecordError, match="cannot be read"):
        matches.load(tmp_path / name)


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path, game = written(tmp_path, "precious"), matches.new_game("pandemic")
    with pytest.raises(vallum.RecordError, match="not a regular file"):
        game.save(tmp_path)
    with pytest.raises(vallum.RecordError, match="cannot be written"):
        game.save(tmp_path / "no-such-folder" / "game.txt")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(vallum.RecordError, match="no space left"):
        game.save(path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "precious")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has other permissions and links")
def test_saving_keeps_a_files_permissions_and_links(tmp_path):
    path, link = written(tmp_path, "old"), tmp_path / "link.txt"
    path.chmod(0o600)
    link.symlink_to(path)
    matches.new_game("pandemic").save(link)
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (True, 0o600)
    assert matches.load(path).name == "pandemic"


def own_sheet(tracker=0, **changes):
    sheet = json.loads(built_in_text()) | {"name": "Mine"}
    sheet["trackers"][tracker] |= changes
    return sheet


def sheet_of(source):
    return matches.new_game("rome-must-fall", sheet=source).position()["sheet"]


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(save, tmp_path):
    sheet = own_sheet(path=[{"name": "Köln # {x}", "icon": "fire"}])
    assert sheet_of(written(tmp_path, save(json.dumps(sheet, indent=1, ensure_ascii=False)))) == sheet


def test_a_sheet_may_be_typed_loosely(tmp_path):
    text = json.dumps(own_sheet(), indent=1)
    for clean, loose in [("war-at-sea", "War at Sea"), ("vandals+1", "Vandals + 1"), ("red-die", "Red die")]:
        text = text.replace(clean, loose)
    text = text.replace("null", '""').replace('"timeline": [', '"Timeline" : [ // from the left').replace("]", ",]")
    assert sheet_of(written(tmp_path, text.replace(" 3,", ' "3",'))) == own_sheet()


def test_a_record_carries_its_sheet(tmp_path):
    sheet = own_sheet(path=["A\nseed: 1 # \u2028"], timeline=[9] * 12)
    path = written(tmp_path, json.dumps(sheet))
    game = matches.new_game("rome-must-fall", sheet=path)
    game.save(path)
    assert matches.load(path).position() == game.position()
    assert game.odds().holds["vandals"][6][0] == 0


BROKEN = [
    ('{\n "trackers": [1 2]}', "not valid JSON at line 2, column 17"),
    ('{"name": "a", "name": "b"}', "'name' is given twice"),
    ("[]", "expected named fields"),
    ('{"name": "a", // one\n\n', "not valid JSON at line 3, column 1: unexpected end"),
    ("[" + "1," * 500_000, "the limit is 10,000 values"),
    ("[" * 500_000, "nested too deeply"),
    ('{"version": ' + "9" * 9999 + "}", "a number is too long"),
    (own_sheet() | {"version": 2}, "version: this Vallum reads sheets of version 1, not 2"),
    (own_sheet() | {"trackers": own_sheet()["trackers"][1:]}, "trackers: vandals is missing"),
    (own_sheet(id="franks"), "trackers: franks is given twice"),
    (own_sheet(id="goths"), "trackers.0.id: 'goths' is not a known tracker"),
    (own_sheet(timeline=[1] * 11), "trackers.0: the timeline of vandals must have 12 values, not 11"),
    (own_sheet(timeline=[1] * 11 + [-1]), "trackers.0.timeline.11: must be a whole number from 0 to 9, not -1"),
    (own_sheet(path=[]), "'path' of vandals must have from 1 to 20 entries, not 0"),
    (own_sheet(path=[{"icon": "fier"}]), "trackers.0.path.0.icon: 'fier' is not a known icon; did you mean 'fire'?"),
    (own_sheet(raids=[None]), "vandals has 'path', not 'raids'"),
    (own_sheet(4, raids=["fire"]), "trackers.4.raids.0: 'fire' is not a known raid icon"),
]


@pytest.mark.parametrize(("sheet", "words"), BROKEN, ids=[words for _, words in BROKEN])
def test_a_broken_sheet_is_refused_with_its_place_and_cause(sheet, words, tmp_path):
    path = written(tmp_path, sheet if isinstance(sheet, str) else json.dumps(sheet))
    with pytest.raises(vallum.SheetError) as refusal:
        sheet_of(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert words in str(refusal.value)
