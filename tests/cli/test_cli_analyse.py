"""`vallum analyse`."""

import json
import shlex
from dataclasses import asdict
from pathlib import Path

import puzzles
import pytest

import vallum

QUICK = ["--best", "0", "--samples", "32"]


def test_a_position_is_analysed_in_words(command):
    Path("puzzle.json").write_text("// A puzzle\n" + json.dumps(puzzles.needs_a_card().position()), encoding="utf-16")
    said = command(["analyse", "puzzle.json", "--best", "1", "--line", "End", "--line", "delhi"])
    assert "Pandemic, turn 1: p1 decides" in said
    assert "  1  search  100.0 (100.0 to 100.0)" in said
    assert "-100.0 (-100.0 to -100.0)  clearly lower" in said
    assert "Probably because it passes up a win" in said
    assert "drive delhi\n     Finished by the search: take delhi p2; drive kolkata; cure black" in said
    assert "The intervals cover only the luck of those samples" in " ".join(said.split())
    assert max(map(len, said.splitlines())) < 100


def test_a_new_deal_its_record_its_header_and_python_agree(command):
    game = vallum.new_game("pandemic", seed=7, players=3, first="p2")
    expected = json.loads(json.dumps(asdict(vallum.analyse(game, "drive miami; end", best=0, samples=32))))
    game.save("game.txt")
    Path("header.txt").write_text(game.record().partition("\n\n")[0])
    for source in (["Pandemic", "--seed", "7", "--players", "3", "--first", "p2"], ["game.txt"], ["header.txt"]):
        assert json.loads(command(["analyse", *source, "--line", "drive miami; end", "--json", *QUICK])) == expected
    game.play("drive miami")
    game.play("end")
    game.save("game.txt")
    (played,) = json.loads(command(["analyse", "game.txt", "--turn", "1", "--json", *QUICK]))["lines"]
    assert played == expected["lines"][0] | {"source": "played"}


def test_the_dice_game_says_what_its_figures_are(command, tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))
    said = " ".join(command("analyse rome-must-fall --seed 7 --best 2").split())
    assert ("2 search" in said, "3 search" in said) == (True, False)
    assert "there are no intervals" in said or "These figures are exact" in said  # if this process has solved it


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pandemic", "a new game needs one, such as --seed 1"),
        ("pandemc --seed 1", "pandemic"),
        ("missing.txt", "missing.txt"),
        ("junk.txt", "junk.txt: line 1"),
        ("junk.json", "junk.json: "),
        ("game.txt --players 3", "players: a game from a file"),
        ("game.txt --turn 4", "turn: "),
        ("game.txt --line fly", "your line: move 1, 'fly'"),
        ("undealt.txt", "give --turn, or --seed to deal it"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(command, line, words):
    game = vallum.new_game("pandemic", seed=7)
    game.save("game.txt")
    Path("undealt.txt").write_text(game.record(with_seed=False) + "end\n")
    Path("junk.txt").write_text("hello")
    Path("junk.json").write_text('{"game": "pandemic", ')
    said = command(f"analyse {line}", status=2)
    assert words in said
    assert said.count("\n") == 1


def test_the_command_in_the_manual_runs(command):
    manual = (Path(__file__).parents[2] / "docs" / "coach.md").read_text("utf-8").splitlines()
    (typed,) = (line.removeprefix("$ vallum ") for line in manual if line.startswith("$ vallum analyse"))
    said = command([*shlex.split(typed), "--samples", "32"]).splitlines()
    assert {said[0], said[2], "     drive chicago; treat blue"} <= {*manual} & {*said}
