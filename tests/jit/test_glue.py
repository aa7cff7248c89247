"""The glue between plain and compiled rules, and the installed package."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import matches
import pytest
from hatchling.build import build_wheel
from hypothesis import given
from hypothesis import strategies as st

import vallum
from vallum.engine.chance import first_shuffled, last_shuffled
from vallum.engine.codes import Moves, offer_each
from vallum.games.rome_must_fall.rules.state import State
from vallum.jit.bits import lowest, members, mix, size
from vallum.jit.compiler import compiled
from vallum.jit.decorators import rule
from vallum.jit.structs import leading
from vallum.lab.playouts import bot_seed, game_seed

ROOT = Path(__file__).parents[2]


@rule
def primitives(state, moves, mask, key):
    total = 0
    for member in members(mask):
        total = total * 3 % 1009 + member
    offer_each(moves, 7, mask, 2)
    return total, size(mask), lowest(mask), mix(key, mask), first_shuffled(mask, key), last_shuffled(mask, key)


@given(mask=st.integers(1, 2**63 - 1), key=st.integers(-(2**63), 2**63 - 1))
def test_both_bodies_of_each_primitive_agree(mask, key):
    plain, fast = (State(), Moves(), mask, key), (State(), Moves(), mask, key)
    assert primitives(*plain) == compiled(primitives, (State(), Moves(), 1, 1))(*fast)
    assert leading(plain[1].codes, plain[1].count) == leading(fast[1].codes, fast[1].count)


def test_the_hash_is_splitmix64():
    assert [mix(1234567, index) for index in range(2)] == [6457827717110365317 >> 1, 3203168211198807973 >> 1]


def test_a_plain_struct_raises_where_a_compiled_one_would_wrap():
    with pytest.raises(ValueError, match="invalid value"):
        State().lost[0] = 128
    with pytest.raises(IndexError):
        State().dice[2, 0]


def test_simulate_plays_the_games_that_the_bot_plays_move_by_move(command):
    results = json.loads(command("simulate rome-must-fall --games 20 --seed 9 --json"))
    decisions = 0
    for index in range(20):
        game, bot = (
            matches.new_game("rome-must-fall", seed=game_seed(9, index)),
            vallum.bot("random", seed=bot_seed(9, index)),
        )
        while not game.outcome:
            game.play(bot.choose(game))
            decisions += 1
    assert results["decisions"] == decisions


def listing(folder):
    return sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts)


@pytest.mark.long
def test_the_wheel_plays_elsewhere_and_compiles_once_for_each_version_of_the_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    site, cache = tmp_path / "site", tmp_path / "cache"
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(site)
    installed = listing(site)
    assert {site / "vallum" / "py.typed", site / "vallum" / "server" / "static" / "page.js"} < set(installed)

    def python(*arguments, cache=cache):
        environment = os.environ | {"PYTHONPATH": str(site), "VALLUM_CACHE": str(cache)}
        options = {"cwd": tmp_path, "env": environment, "stdin": subprocess.DEVNULL, "encoding": "utf-8"}
        return subprocess.run([sys.executable, *arguments], capture_output=True, check=True, **options)

    def simulate(**options):
        """Whether it compiled, and how its games ended."""
        done = python("-m", "vallum", "simulate", "rome-must-fall", "--games", "50", "--json", **options)
        return "Compiling" in done.stderr, done.stdout.partition('"workers"')[0]

    assert python("-c", "import vallum; print(vallum.__file__)").stdout.startswith(str(site))
    for name in ("pandemic", "fall-of-rome", "rome-must-fall"):
        assert "Turn" in python("-m", "vallum", "play", name).stdout

    first, second = simulate(), simulate()
    assert (first[0], second) == (True, (False, first[1]))
    assert simulate(cache=site / "vallum" / "py.typed" / "unwritable") == first
    for path in cache.rglob("*.nbc"):
        path.write_bytes(b"damaged")
    assert simulate() == first
    assert simulate() == second
    assert listing(site) == installed
    assert not list(site.rglob("*.nb[ci]"))

    # Numba's own cache would miss a change to a constant in another file.
    state = site / "vallum" / "games" / "rome_must_fall" / "rules" / "state.py"
    state.write_text(state.read_text().replace("FATAL_FIRES = 4", "FATAL_FIRES = 1"))
    shutil.rmtree(state.parent / "__pycache__", ignore_errors=True)
    recompiled, changed = simulate()
    assert recompiled
    assert changed != first[1]
