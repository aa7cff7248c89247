"""`simulate --resume`: rows that went through a spreadsheet, and bots that have changed."""

import csv
import hashlib
import io
import json
import sys
from pathlib import Path

import pytest

from vallum.bots import versions
from vallum.bots.own import OwnBot
from vallum.lab.players import Player

RUN = "simulate rome-must-fall --json --workers 1"


def totals(printed):
    return {key: json.loads(printed)[key] for key in ("games", "wins", "reasons", "turns", "decisions")}


def table(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def saved(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def edited(rows):
    """With notes in front, the columns turned round, the rows sorted, and the cells as a German Excel has them."""
    header, *games = rows
    cells = {"seed": lambda seed: f"{int(seed):.5E}".replace(".", ","), "turns": lambda turns: f"{turns},00"}
    cells["decisions"] = lambda decisions: f"{int(decisions):.3E}"
    cells["won"] = {"0": "FALSE", "1": "TRUE"}.get
    games = [[cells.get(name, str)(cell) for name, cell in zip(header, game, strict=True)] for game in games]
    return [["Notiz", *map(str.title, header[::-1])], *(['schön; "so"\nzwei', *game[::-1]] for game in games[::-1])]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_rows_resume_after_a_spreadsheet_and_keep_all_that_was_added(encoding, delimiter, command):
    whole, path = totals(command(f"{RUN} --games 9 --rows whole.csv")), Path("rows.csv")
    rows = table(Path("whole.csv").read_text())
    before = saved(
        [["Mein Lauf"], [], *edited(rows[:5]), ["Summe", *[""] * 7, "fallen", 4]], encoding, delimiter=delimiter
    )
    path.write_bytes(before)
    for resumed in (4, 9):
        printed = command(f"{RUN} --games 9 --rows rows.csv --resume")
        assert (json.loads(printed)["resumed"], totals(printed)) == (resumed, whole)
    assert path.read_bytes().startswith(before)
    added = table(path.read_bytes().decode(encoding), delimiter=delimiter)[-5:]
    won = rows[0].index("won")
    assert added == [["", *[*row[:won], ["FALSE", "TRUE"][int(row[won])], *row[won + 1 :]][::-1]] for row in rows[5:]]


def test_numbers_with_thousands_marks_resume(command):
    whole = totals(command(f"{RUN} --games 2002 --rows whole.csv"))
    header, *rows = table(Path("whole.csv").read_text())
    for row in rows:
        row[header.index("number")] = f"{int(row[header.index('number')]):,}"
    Path("rows.csv").write_bytes(saved([header, *rows[:-1]]))
    assert totals(command(f"{RUN} --games 2002 --rows rows.csv --resume")) == whole


def test_a_row_cut_anywhere_is_played_again_when_a_number_comes_last(command):
    whole, path = totals(command(f"{RUN} --games 3 --rows whole.csv")), Path("rows.csv")
    rows = table(Path("whole.csv").read_text())
    last = rows[0].index("decisions") + 1
    path.write_bytes(saved([row[last:] + row[:last] for row in rows[:3]]))
    command(f"{RUN} --games 3 --rows rows.csv --resume")
    written = path.read_bytes()
    for cut in range(2, len(written.splitlines()[-1]) + 2, 2):
        path.write_bytes(written[:-cut])
        assert totals(command(f"{RUN} --games 3 --rows rows.csv --resume")) == whole
        assert path.read_bytes() == written


@pytest.mark.parametrize(
    ("change", "option", "cause"),
    [
        (lambda rows: rows[:2] + rows[3:], "", "game 1 is missing, though game 2"),
        (lambda rows: rows + rows[1:2], "", "line 5: game 0 is there twice"),
        (lambda rows: [row[:-1] for row in rows], "", "line 1: these are not the columns that Vallum writes: there"),
        (
            lambda rows: [[*rows[0], "note"], [*rows[1][:9], "", *rows[1][10:], "mine"]],
            "",
            "line 2: it has no 'reason'",
        ),
        (lambda rows: rows[:2], "--seed 1", "line 2: it is of a run with other options"),
        (lambda rows: rows[:2], "--bot casual", "line 2: it is of the bot 'random', not 'casual'"),
    ],
)
def test_rows_that_do_not_fit_are_refused_and_kept_even_without_a_last_newline(change, option, cause, command):
    command(f"{RUN} --games 3 --rows rows.csv")
    path = Path("rows.csv")
    path.write_bytes(before := saved(change(table(path.read_text()))).strip())
    assert cause in command(f"{RUN} --games 5 --rows rows.csv --resume {option}", status=2)
    assert path.read_bytes() == before


BOT = """
import importlib, os
from pathlib import Path
import eager
from kit import part

CHOSEN = os.environ["CHOSEN"]

class Bot:
    def choose(self, game):
        with open("moves.txt", "a") as log:
            log.write("a move")
        return game.legal_moves()[0]

    def seldom(self, game):
        import lazy
        importlib.import_module("by_name")
        return open("weights.bin"), open(f"net-{game.name}.npz"), Path(__file__).parent / "nets" / "deep.npz"
"""
PARTS = {
    "mine.py": BOT,
    "eager.py": "import indirect",
    "indirect.py": "",
    "lazy.py": "raise SystemExit",
    "by_name.py": "",
    "kit/__init__.py": "",
    "kit/part.py": "def later():\n    from .inner import relative",
    "kit/inner/relative.py": "",
    "weights.bin": "",
    "net-pandemic.npz": "",
    "nets/deep.npz": "",
    "elsewhere/chosen.bin": "",
}


@pytest.fixture
def bot_folder(tmp_path, monkeypatch):
    for name, text in PARTS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHOSEN", str(tmp_path / "elsewhere" / "chosen.bin"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for module in ("mine", "eager", "indirect", "kit", "kit.part", "alone"):
        sys.modules.pop(module, None)


@pytest.mark.parametrize("name", PARTS)
def test_a_run_does_not_resume_once_any_part_of_its_bot_has_changed(name, bot_folder, command):
    line = f"{RUN} --bot mine:Bot --rows rows.csv --resume --games"
    command(f"{line} 1")
    (bot_folder / "analysis.py").write_text("import mine")
    assert json.loads(command(f"{line} 2"))["resumed"] == 1
    (bot_folder / name).write_text(PARTS[name] + "\nCHANGED = 1")
    assert "line 2: the bot has changed" in command(f"{line} 3", status=2)


def test_a_bot_in_one_file_keeps_the_version_that_its_stored_rows_have(bot_folder):
    source = b"import random, vallum\nclass Bot:\n    def choose(self, game): ...\n"
    (bot_folder / "alone.py").write_bytes(source)
    assert OwnBot("alone:Bot").version == hashlib.sha256(source).hexdigest()[:8]


def test_our_bots_and_those_built_on_them_change_with_our_code(bot_folder, monkeypatch):
    (bot_folder / "alone.py").write_text("import vallum\ndef make():\n    return vallum.bot('casual')\n")
    players = [Player("casual"), Player("alone:make")]
    before = {player.version("rome-must-fall") for player in players}
    (bot_folder / "bots").mkdir()
    (bot_folder / "bots" / "search.py").write_text("WIDTH = 3")
    monkeypatch.setattr(versions, "_VALLUM", bot_folder)
    versions.our_code.cache_clear()
    after = {player.version("rome-must-fall") for player in players}
    versions.our_code.cache_clear()
    assert len(before | after) == 4
