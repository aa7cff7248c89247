import functools
import json
import os
import re
import signal
import subprocess
import sys

import matches
import pytest
from engine.test_files import SAMPLES
from explorer import GAMES, varied_moments

from vallum.cli.terminal.keyboard import completions
from vallum.cli.terminal.menu import Menu
from vallum.cli.terminal.saving import SavedGame
from vallum.cli.terminal.session import Session
from vallum.i18n.vocabulary import abbreviated_by
from vallum.lab.statistics import wilson_interval


def saved_path(output):
    return output.rstrip().rpartition("\n")[2].split(maxsplit=3 if "--resume" in output[-300:] else 2)[-1].strip("'\"")


def moves_of(path):
    return [step.notation for step in matches.load(path).history if step.seat]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_newcomer_plays_a_whole_game_by_numbers(command, number):
    output = command("play", f"{number}\n\n\n" + "1\n" * 3000)
    game = matches.load(saved_path(output))
    assert game.name == sorted(GAMES)[number - 1]
    assert game.outcome
    assert str(game.prompt) in " ".join(output.split())
    assert "\x1b" not in output


@pytest.mark.parametrize("name", GAMES)
def test_every_screen_fits_and_offers_every_move(name, capsys):
    for game, move in varied_moments(name, each=2):
        if game.awaiting != "decision":
            continue
        session = Session(game, SavedGame(game), keyboard=None, bots={})
        session.draw()
        screen = capsys.readouterr().out.splitlines()
        assert len(screen) <= 40, move  # the blank first line may scroll away, for the prompt
        assert sorted(each for entry in session.menu.entries for each in entry.moves) == sorted(
            map(str, game.legal_moves())
        )
        for typed in ("odds", "map", "piles", "help", "help all", "log"):
            session.obey(typed)
        assert max(map(len, screen + capsys.readouterr().out.splitlines())) <= 100


def test_moves_by_name_abbreviation_and_number_with_undo(command):
    typed = "Drive  Chicago\ndr mont\nundo\ndrive\nsan\ncure blue\ndrive tokio\nhepl\n99\nhelp medic\nquit\n"
    output = command("play pandemic --seed 1 --roles medic,scientist --first p1", typed)
    assert moves_of(saved_path(output)) == ["drive chicago", "drive san-francisco"]
    for words in (
        "p1 goes from Atlanta to Chicago.",
        "Took back 'drive montreal'.",
        "No: a cure needs 5 blue cards",
        "Did you mean 'drive tokyo'?",
        "Try 'help'.",
        "the list runs from 1 to",
        "Treats every cube",
    ):
        assert words in " ".join(output.split())


def test_a_move_without_its_number_is_refused_by_its_rule(command):
    assert "until set-up is finished" in command("play fall-of-rome --seed 1", "battle\n")


def test_end_of_input_saves_and_the_game_resumes_in_the_same_file(command):
    path = saved_path(command("play pandemic --seed 1", "drive miami\n"))
    assert saved_path(command(["play", "--resume", path], "drive bogota\n")) == path
    assert moves_of(path) == ["drive miami", "drive bogota"]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game(name):
    arguments = [sys.executable, "-m", "vallum", "play", "pandemic", "--seed", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    heed = functools.partial(signal.signal, getattr(signal, name), signal.SIG_DFL)  # a background job ignores some
    with subprocess.Popen(arguments, preexec_fn=heed, **pipes) as process:  # noqa: PLW1509
        process.stdin.write("drive miami\n")
        process.stdin.flush()
        assert any("to Miami" in line for line in process.stdout)
        process.send_signal(getattr(signal, name))
        assert moves_of(saved_path(process.stdout.read())) == ["drive miami"]
    assert process.returncode == 0


def test_save_asks_before_it_replaces_another_file(command, tmp_path):
    notes = tmp_path / "my notes.txt"
    notes.write_text("precious")
    output = command("play pandemic --seed 1", "save my notes.txt\nno\nsave nowhere/game.txt\n")
    assert notes.read_text() == "precious"
    assert "cannot be written" in output
    command("play pandemic --seed 1", "save my notes.txt\ny\ndrive miami\n")
    assert moves_of(notes) == ["drive miami"]


def test_a_data_folder_that_cannot_be_written_does_not_cost_the_game(command, tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    assert moves_of(saved_path(command("play pandemic --seed 1", "drive miami\n"))) == ["drive miami"]


def test_private_hands_show_one_seat_at_a_time(command, tmp_path):
    seats = [{"role": "medic", "hand": ["airlift"]}, {"role": "scientist", "hand": ["forecast"]}]
    (tmp_path / "start.json").write_text(json.dumps({"game": "pandemic", "seats": seats, "difficulty": "standard"}))
    covered, first, second = command("play --position start.json --private-hands", "show p1\nshow p2\n").split("\n> ")[
        :3
    ]
    assert ("airlift" in covered.lower(), "forecast" in covered.lower()) == (False, False)
    assert ("airlift" in first.lower(), "forecast" in first.lower()) == (True, False)
    assert ("airlift" in second.lower(), "forecast" in second.lower()) == (False, True)


def test_completion_offers_the_next_word():
    moves = ["drive sao-paulo", "drive santiago", "direct lima", "end"]
    assert completions("d", moves) == ["drive", "direct"]
    assert completions("Drive  São", moves) == ["sao-paulo"]
    assert completions("drive ", moves) == ["sao-paulo", "santiago"]
    assert completions("end ", moves) == []


def test_a_long_menu_folds_and_a_whole_word_beats_a_prefix():
    moves = ["end", *(f"charter city-{number}" for number in range(40)), "treat red", "treat blue"]
    assert [entry.label for entry in Menu(moves, 5).entries] == ["end", "charter ...", "treat red", "treat blue"]
    assert abbreviated_by("city 1", moves) == ["charter city-1"]
    assert abbreviated_by("tr", moves) == ["treat red", "treat blue"]


def test_replay_tells_the_game_or_gives_its_last_position(command):
    path = SAMPLES / "record-1-fall-of-rome.txt"
    game = matches.load(path)
    assert json.loads(command(["replay", str(path), "--json"])) == game.position()
    told = command(["replay", str(path)])
    assert re.findall(r"^p\d> (.*)", told, re.MULTILINE) == moves_of(path)
    assert told.endswith(f"{game.prompt}\n")


def test_the_printed_sheet_is_a_start_for_ones_own(command, tmp_path):
    (tmp_path / "mine.json").write_text(command("sheet").replace("Numidia", "\\u001b[31m[b]"))
    output = command("play rome-must-fall --sheet mine.json")
    assert "\\x1b[31m[b]" in output
    assert "reconstruction" in command("play rome-must-fall")


def test_simulate_gives_the_same_result_for_any_number_of_workers(command, tmp_path):
    sheet = json.loads(command("sheet"))
    for tracker in sheet["trackers"]:
        tracker["timeline"] = [0] * 12
    (tmp_path / "gentle.json").write_text(json.dumps(sheet))
    line = "simulate rome-must-fall --sheet gentle.json --bot random --games 25001 --json"
    runs = [json.loads(command(f"{line} --seed {seed} --workers {n}")) for seed, n in [(3, 1), (3, 2), (3, 7), (4, 1)]]
    results = [{key: run[key] for key in ("games", "wins", "reasons", "decisions", "interval")} for run in runs]
    assert results[0] == results[1] == results[2] != results[3]
    reasons, (low, high) = runs[0]["reasons"], runs[0]["interval"]
    assert sum(reasons.values()) == 25001
    assert 0 < low < runs[0]["wins"] / 25001 == (reasons["brilliant"] + reasons["survived"]) / 25001 < high < 1
    assert min(runs[0]["seconds"], runs[0]["ms_per_turn"]) > 0
    assert "95% interval" in command("simulate rome-must-fall --games 5")


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play chess", "'chess' is not a known game"),
        ("play pandemic --players 9", "players: must be a whole number from 2 to 4"),
        ("play pandemic --players two", "Invalid value for '--players'"),
        ("play pandemic --colour", "No such option"),
        ("play --resume gone.txt", "gone.txt: cannot be read"),
        ("play --resume gone.txt --players 3", "players: a game from a file has no such option"),
        ("play rome-must-fall --sheet gone.json", "gone.json: cannot be read"),
        ("replay", "Missing argument"),
        ("simulate pandemic --games 0", "games: must be a whole number from 1"),
        ("simulate pandemic --workers 0", "workers: must be"),
        ("simulate rome-must-fall --bot master --weights w.npz", "only the expert bot has any"),
        ("solve --workers 0", "workers"),
        ("solve --sheet nowhere.json", "cannot be read"),
        ("simulate pandemic --weights mine.npz", "the random bot has none"),
        ("simulate pandemic --bot expert --weights mine.npz", "mine.npz: cannot be read"),
        ("play pandemic --bots p3", "this game has no seat p3"),
        ("play pandemic --bots p2=genius", "'genius' is not a known bot"),
        ("play pandemic --bots two", "'two' is not a known seat"),
        ("play rome-must-fall --bots all", "has one seat"),
        ("train rome-must-fall --resume", "has no checkpoints"),
        ("train pandemic --games 0", "games: must be a whole number from 1"),
        ("train pandemic --resume", "pandemic.checkpoint.npz: cannot be read"),
        ("train pandemic --out nowhere/mine.npz", "cannot be written"),
        ("simulate pandemic --bot genius", "'genius' is not a known bot"),
        ("simulate pandemic --roles medic,medic", "medic is given twice"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_is_one_line_and_status_two(command, line, words):
    message = command(line, status=2)
    assert words in message
    assert message.count("\n") == 1
