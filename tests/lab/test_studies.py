"""Sweeps, rows, resuming, charts, comparisons, bots of one's own, and Dask."""

import csv
import json
import random
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import matches
import puzzles
import pytest
from servers import Server

import vallum
from vallum.lab.statistics import Pairs

EXAMPLES = Path(__file__).parents[2] / "examples"
SWEEP = "simulate pandemic --players 2,4 --difficulty all --games 30 --json"
TIMES = ("seconds", "ms_per_turn", "workers", "resumed")
BOTS = """
import vallum

class Raises:
    def choose(self, game):
        return 1 / (3 - game.position()["turn"]) and game.legal_moves()[0]

class Cheats:
    def choose(self, game):
        return "cure blue"

class Peeks:
    version = "7"
    seen = []
    def choose(self, game):
        move = game.legal_moves()[0]
        game.play(move)
        self.seen.append((game.seed, game.record()))
        return move

class Takes:
    def choose(self, game):
        moves = [str(move) for move in game.legal_moves()]
        return next(move for move in ("take delhi p2", "drive delhi", "end", moves[0]) if move in moves)
"""


def figures(printed):
    return {key: value for key, value in json.loads(printed).items() if key not in TIMES}


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(BOTS)
    shutil.copy(EXAMPLES / "greedy.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for module in ("own_bots", "greedy"):
        sys.modules.pop(module, None)


def test_a_sweep_writes_a_row_and_a_record_for_each_game_and_a_chart(command, tmp_path):
    whole = figures(command(f"{SWEEP} --rows rows.jsonl --chart wins.svg"))
    assert figures(command(f"{SWEEP} --rows rows.csv --records games")) == whole
    assert [(each["difficulty"][0], each["players"]) for each in whole["settings"]] == [
        (level, n) for level in "ishl" for n in (2, 4)
    ]
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    table = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert table == [{key: str(int(value) if key == "won" else value) for key, value in row.items()} for row in rows]
    assert (len(rows), sum(row["decisions"] for row in rows)) == (240, whole["decisions"])
    game, row = matches.load(tmp_path / "games" / "pandemic-legendary-4-29.txt"), rows[-1]
    assert (game.seed, game.outcome.reason) == (row["seed"], row["reason"])
    assert row["roles"] == "+".join(seat["role"] for seat in game.position()["seats"])
    assert "heroic, 4 players" in (tmp_path / "wins.svg").read_text()


def test_roles_are_swept_singly_and_in_pairs(command):
    teams = [
        each["team"]
        for each in json.loads(command("simulate pandemic --roles each --roles pairs --games 2 --json"))["settings"]
    ]
    assert (len(teams), teams[2], teams[-1]) == (7 + 21, "medic", "researcher+scientist")


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_run_that_is_cut_off_anywhere_resumes_to_the_same_result(name, command, tmp_path):
    whole, rows = figures(command(f"{SWEEP} --rows {name}")), tmp_path / name
    written = rows.read_bytes()
    assert "add --resume" in command(f"{SWEEP} --rows {name}", status=2)
    assert "line" in command(f"{SWEEP} --rows {name} --resume --seed 1", status=2)
    for cut in (0, 1000, len(written) // 2, len(written) - 3, len(written) - 1, len(written)):
        rows.write_bytes(written[:cut])
        assert figures(command(f"{SWEEP} --rows {name} --resume")) == whole
        assert rows.read_bytes() == written
    rows.write_bytes(b"\xef\xbb\xbf" + written[: written.index(b"\n", 3000) + 1].replace(b"\n", b"\r\n\r\n"))
    assert figures(command(f"{SWEEP} --rows {name} --resume")) == whole


@pytest.mark.parametrize("name", ["rows-1.csv", "rows-1.jsonl", "rows-2.csv", "rows-2.jsonl"])
def test_rows_of_each_version_resume(name, command, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / name, tmp_path)
    resumed = command(f"simulate pandemic --games 5 --json --rows {name} --resume")
    assert (json.loads(resumed)["resumed"], figures(resumed)) == (
        3,
        figures(command("simulate pandemic --games 5 --json")),
    )


def test_rows_and_records_carry_the_expansion_and_house_rules(command, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / "rows-1-options.csv", tmp_path / "rows.csv")
    options = "--mutation --virulent-strain --players 5 --hand-limit 6 --epidemics 3 --strict-events"
    run = f"simulate pandemic {options} --events borrowed-time,airlift --games 4 --json --rows rows.csv --resume"
    assert json.loads(command(f"{run} --records games"))["resumed"] == 3
    last = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8").splitlines()))[-1]
    assert [last[name] for name in ("number", "mutation", "epidemics", "events")] == [
        "3",
        "True",
        "3",
        "airlift+borrowed-time",
    ]
    position = vallum.load(tmp_path / "games" / "on-the-brink-5-3.txt").position()
    assert (position["virulent_strain"], position["hand_limit"], position["strict_events"]) == (True, 6, True)


def test_rows_resume_after_a_spreadsheet_has_saved_them(command, tmp_path):
    text = (Path(__file__).parents[1] / "samples" / "rows-1.csv").read_text("utf-8")
    (tmp_path / "rows.csv").write_text(text.replace("\n1,", "\n1.0,").replace(",", ";") + ";" * 16 + "\n")
    assert json.loads(command("simulate pandemic --games 3 --json --rows rows.csv --resume"))["resumed"] == 3


@pytest.mark.parametrize(
    ("start", "cause"), [("n/a,", "format: must be a whole number, not 'n/a'"), ("", "it has 16 cells, not 17")]
)
def test_a_damaged_row_is_refused_with_its_line_and_kept(start, cause, command, tmp_path):
    text = (Path(__file__).parents[1] / "samples" / "rows-1.csv").read_text("utf-8").replace("\n1,", f"\n{start}")
    (tmp_path / "rows.csv").write_text(text)
    assert f"line 2: {cause}" in command("simulate pandemic --games 3 --rows rows.csv --resume", status=2)
    assert (tmp_path / "rows.csv").read_text() == text


def test_a_comparison_is_paired_stops_when_it_is_plain_and_names_its_versions(command):
    runs = [figures(command(f"compare pandemic expert random --json --workers {workers}")) for workers in (1, 3)]
    found = runs[0]
    assert found == runs[1]
    assert (found["stronger"], found["stopped_early"], found["b"]["wins"], found["rules"]) == ("a", True, 0, 1)
    assert 0 < found["interval"][0] < found["difference"]
    alone = json.loads(command(f"simulate pandemic --bot expert --games {found['games']} --json"))
    assert (alone["wins"], alone["bot_version"]) == (found["a"]["wins"], found["a"]["bot_version"])
    assert "do not tell them apart" in command("compare casual casual --games 12")


def test_equal_bots_are_seldom_told_apart_however_often_one_looks():
    rng, false_alarms, missed = random.Random(0), 0, 0
    for _ in range(200):
        pairs, alarmed = Pairs(), False
        for game in range(400):
            pairs.add(rng.random() < 0.6, rng.random() < 0.6)
            alarmed = alarmed or (game % 8 == 7 and pairs.rules_out(0))
        false_alarms += alarmed
        missed += not pairs.interval()[0] < 0 < pairs.interval()[1]
    assert false_alarms <= 10
    assert 3 <= missed <= 18


def test_the_suite_is_fixed(command):
    found = json.loads(command("simulate rome-must-fall --suite v1 --json"))
    assert (found["games"], found["decisions"], found["suite"]) == (1500, 74414, "v1")
    assert "it fixes the games" in command("simulate pandemic --suite v1 --players 2", status=2)


def test_the_ten_line_bot_plays_the_same_in_threads_and_processes_and_beats_random(command, own_bots):
    one, two = (
        figures(command(f"simulate pandemic --bot greedy:Greedy --games 30 --json --workers {n}")) for n in (1, 2)
    )
    assert one == two
    assert one["turns"] > json.loads(command("simulate pandemic --games 30 --json"))["turns"]
    assert "greedy:Greedy" in command("compare greedy:Greedy random --games 8 --workers 1")


def test_a_bot_learns_nothing_of_the_coming_cards_and_cannot_touch_the_game(own_bots):
    bot, start = vallum.bot("own_bots:Peeks"), matches.new_game("pandemic", seed=1)
    for seed in (2, 3):
        bot.choose(game := start.copy(seed=seed))
        assert game.history == start.history
    first, second = sys.modules["own_bots"].Peeks.seen
    assert first == second


@pytest.mark.parametrize(
    ("bot", "cause", "turn"),
    [
        ("Raises", "raised ZeroDivisionError at own_bots.py, line 6", 3),
        ("Cheats", "played 'cure blue': a cure needs", 1),
    ],
)
@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_fails_is_named_and_its_game_is_saved(bot, cause, turn, workers, command, own_bots):
    message = command(f"simulate pandemic --bot own_bots:{bot} --workers {workers}", status=2)
    assert f"the bot 'own_bots:{bot}' {cause}" in message
    assert matches.load(message.split()[-1]).position()["turn"] == turn


@pytest.mark.parametrize(
    ("bot", "cause"), [("nowhere:Bot", "No module named"), ("own_bots:vallum", "no method choose")]
)
def test_a_bot_that_cannot_be_loaded_says_why(bot, cause, command, own_bots):
    assert cause in command(f"simulate pandemic --bot {bot}", status=2)


def test_an_entry_point_names_a_bot(command, own_bots, tmp_path):
    (about := tmp_path / "mine-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[vallum.bots]\npeeker = own_bots:Peeks\n")
    sys.path.append(str(tmp_path))
    assert (
        json.loads(command("simulate rome-must-fall --bot peeker --games 1 --workers 1 --json"))["bot_version"] == "7"
    )


def test_a_bot_of_ones_own_sits_at_the_table_and_asks_as_ours_do(command, own_bots, tmp_path):
    puzzles.needs_a_card().save("puzzle.txt")
    shown = command("play --resume puzzle.txt --bots p1=own_bots:Takes", "no\nquit")
    assert "may p1 take Delhi" in shown
    assert "take delhi p2" not in (tmp_path / "puzzle.txt").read_text()
    with Server(tmp_path / "data", bots=["greedy:Greedy"]) as server:
        table = server.new("pandemic", bots=["greedy:Greedy"], first="p1")
        assert server.post(table, "bot").json()["board"]["actions"] == 3
        refused = server.api.post("tables", json={"game": "pandemic", "bots": ["own_bots:Takes"]})
        assert "not a known bot" in refused.json()["error"]


def test_a_game_is_opened_on_the_page_from_python():
    code = "import vallum; print(vallum.show(vallum.new_game('pandemic', seed=7), browser=False), flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as python:
        scene = httpx.get(
            python.stdout.readline().strip().replace("#/table", "api/tables"), trust_env=False, timeout=30
        )
        python.communicate("\n", timeout=30)
    assert (scene.json()["board"]["cubes"], python.returncode) == (
        matches.new_game("pandemic", seed=7).position()["cubes"],
        0,
    )


@contextmanager
def dask(*arguments):
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([sys.executable, "-m", "dask", *arguments, *quiet], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.long
def test_a_cluster_gives_the_local_result_though_a_worker_is_killed(command, own_bots, tmp_path):
    line = "simulate pandemic --bot greedy:Greedy --games 600 --json"
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json"))
        until(lambda: (tmp_path / "scheduler.json").exists() and (tmp_path / "scheduler.json").stat().st_size)
        address = json.loads((tmp_path / "scheduler.json").read_text())["address"]

        def start_worker(name, first_line=""):
            script = f"{first_line}\ndef dask_setup(worker):\n    worker.loop.add_callback(open({name!r}, 'w').close)"
            worker = stack.enter_context(dask("worker", address, "--no-nanny", "--nthreads", "1", "--preload", script))
            until((tmp_path / name).exists)
            return worker

        doomed, _ = start_worker("one"), start_worker("two")
        remote = [sys.executable, "-m", "vallum", *line.split(), "--scheduler", address, "--rows", "remote.csv"]
        with subprocess.Popen(remote, stdout=subprocess.PIPE) as run:
            until(lambda: (tmp_path / "remote.csv").exists() and (tmp_path / "remote.csv").stat().st_size > 5000)
            doomed.kill()
            assert (tmp_path / "remote.csv").read_text().count("\n") < 600
            printed = run.communicate(timeout=600)[0]
        assert json.loads(printed)["workers"] == 2
        assert figures(printed) == figures(command(f"{line} --rows local.csv --workers 1"))
        assert (tmp_path / "remote.csv").read_text() == (tmp_path / "local.csv").read_text()

        def ends(line):
            return subprocess.run(
                [*remote[:3], *line.split(), "--scheduler", address], capture_output=True, text=True, check=False
            )

        versus = "compare greedy:Greedy random --games 16 --json"
        assert figures(ends(versus).stdout) == figures(command(f"{versus} --workers 1"))
        vallum.new_game("pandemic", seed=4).save("start.txt")
        sides = (
            "compare usual blank=each private-hands --position start.txt --bot greedy:Greedy,random --games 2 --json"
        )
        assert figures(ends(sides).stdout) == figures(command(f"{sides} --workers 1"))

        class Local:
            def choose(self, game):
                return game.legal_moves()[-1]

        here, there = (vallum.simulate("pandemic", Local(), games=3, scheduler=each) for each in (None, address))
        assert here.rows == there.rows
        assert "raised ZeroDivisionError" in ends("simulate pandemic --bot own_bots:Raises").stderr
        start_worker("three", "import vallum; vallum.__version__ = '0.0.1'")
        refused = ends(line)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert "a worker has version 0.0.1" in refused.stderr


def test_an_address_that_does_not_answer_is_named():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unanswered.getsockname()[1]}"
        command = [sys.executable, "-m", "vallum", "simulate", "pandemic", "--scheduler", address]
        failed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (failed.returncode, failed.stderr) == (2, f"vallum: scheduler: no Dask scheduler answers at '{address}'\n")
