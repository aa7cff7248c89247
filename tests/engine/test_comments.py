"""A file that Vallum writes again keeps what its owner wrote in it."""

from pathlib import Path

import matches
import pytest

from engine.test_files import SAMPLES
from vallum.cli.terminal.saving import SavedGame
from vallum.games.rome_must_fall.rules.sheet import built_in_sheet, built_in_text
from vallum.games.rome_must_fall.service.own_sheet import keep_sheet, own_sheet


def annotated(tmp_path, encoding="utf-8"):
    game = matches.new_game("pandemic", roles=["medic", "scientist"], first="p1", seed=7)
    text = "# Zoë's game\n" + game.record().replace("players: 2\n", "players: 2  # us\n# and the cat\n")
    text += "\n# turn one\nDrive to Miami   # why not\ndrive bogota\ndrive lima # risky\n# to be continued\n"
    (path := tmp_path / "game.txt").write_bytes(text.encode(encoding))
    return path, text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_resumed_game_keeps_its_comments_in_their_places(encoding, command, tmp_path):
    path, text = annotated(tmp_path, encoding)
    command("play --resume game.txt", "drive santiago\nsave\nsave copy.txt\nquit\n")
    assert path.read_text("utf-8") == Path("copy.txt").read_text("utf-8") == text + "drive santiago\n"


def test_comments_outlive_the_moves_that_are_taken_back(command, tmp_path):
    path, text = annotated(tmp_path)
    command("play --resume game.txt", "undo\nundo\ndrive bogota\ndrive lima\ndrive santiago\nquit\n")
    assert path.read_text("utf-8") == text + "drive santiago\n"
    command("play --resume game.txt", "undo\nundo\nundo\ndrive atlanta\nsave\ndrive chicago\nquit\n")
    assert path.read_text("utf-8").endswith(
        "# why not\n# taken back: drive bogota\n# taken back: drive lima # risky\n# to be continued\n"
        "drive atlanta\ndrive chicago\n"
    )
    moves = [step.notation for step in matches.load(path).history if step.seat]
    assert moves == ["drive miami", "drive atlanta", "drive chicago"]


def test_a_new_seed_is_written_beside_the_old_ones_comment(command, tmp_path):
    path, text = annotated(tmp_path)
    path.write_text(text.replace("seed: 7", "seed: 7 # lucky"), "utf-8")
    command("play --resume game.txt --seed 8", "drive santiago\n")
    assert path.read_text("utf-8") == text.replace("seed: 7", "seed: 8 # lucky") + "drive santiago\n"


def test_a_comment_written_during_the_sitting_is_kept(tmp_path):
    path, text = annotated(tmp_path)
    saved = SavedGame(game := matches.load(path), path)
    path.write_text(text + "# meanwhile\n", "utf-8")
    game.play("drive santiago")
    assert saved.save().read_text("utf-8") == text + "# meanwhile\ndrive santiago\n"


def test_saving_from_python_keeps_the_comments_of_the_same_game_only(tmp_path):
    path, text = annotated(tmp_path)
    game = matches.load(path)
    game.play("drive santiago")
    game.save(path)
    assert path.read_text("utf-8") == text + "drive santiago\n"
    (other := matches.new_game("pandemic", seed=8)).save(path)
    assert path.read_text("utf-8") == other.record()


def test_comments_in_a_line_of_json_are_kept(command):
    line = 'position: {"game": "rome-must-fall", "cubes": 5} // a full reserve'
    Path("game.txt").write_text(f"vallum-record: 1\ngame: rome-must-fall\nrules: 1\n{line}\n")
    for _ in range(2):
        command("play --resume game.txt", "1\n1\n1\n")
    assert Path("game.txt").read_text().count(f"\n# {line}\nposition: ") == 1
    assert matches.load("game.txt").position()["cubes"] == 5


def test_a_correction_with_a_comment_keeps_its_place(tmp_path):
    text = (SAMPLES / "record-2-pandemic.txt").read_text("utf-8")
    line = next(line for line in text.splitlines() if line.startswith("correct"))
    (path := tmp_path / "game.txt").write_text(text := text.replace(line, f"{line} // we miscounted"), "utf-8")
    matches.load(path, manual=True).save(path)
    assert path.read_text("utf-8").partition("\n\n")[2] == text.partition("\n\n")[2]


def test_a_deck_keeps_its_comments(command):
    text = "# Friday\nvallum-deck: 1\ngame: pandemic # old box\n\nTop Saigon # three\ntop lima # a slip\n"
    Path("deck.txt").write_text(text)
    command("play --resume deck.txt", "undo\nlagos\n")
    assert Path("deck.txt").read_text() == text.replace("top lima", "# taken back: top lima") + "top lagos\n"


def test_a_deck_or_record_without_comments_is_written_plainly(command):
    Path("deck.txt").write_text((text := (SAMPLES / "deck-1.txt").read_text()).upper())
    command("play --resume deck.txt", "undo\n")
    assert Path("deck.txt").read_text().splitlines() == text.splitlines()[:-1]


def test_the_pages_sheet_keeps_the_comments_and_sources_of_its_file(tmp_path):
    typed = (
        built_in_text()
        .replace('"trackers": [', '"trackers": [ // clockwise\n /* from the\nVandals */')
        .replace("{", '{"sources": "the box",', 1)
    )
    (path := tmp_path / "sheet.json").write_text(typed, "utf-8")
    for name in ("First", "Second // no comment", "Third"):
        keep_sheet(tmp_path, built_in_sheet().model_copy(update={"name": name, "sources": None}))
    assert path.read_text("utf-8").startswith('// "trackers": [ // clockwise\n// /* from the\n// Vandals */\n{')
    assert (own_sheet(tmp_path).name, own_sheet(tmp_path).sources) == ("Third", "the box")
