"""Every processor gets the same numbers. `test_bots.py` holds the compiled search to plain Python, bit for bit."""

import math
import os
import subprocess
import sys
from pathlib import Path

import matches
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vallum
from vallum.bots.network.evaluator import Evaluator, observe
from vallum.bots.network.layers import chance_of, forward, logit_of
from vallum.bots.weights import load_weights
from vallum.jit.arithmetic import exp, log
from vallum.jit.compiler import compiled
from vallum.jit.decorators import rule
from vallum.jit.simd import as_array


@given(power=st.floats(-100, 100), number=st.floats(1e-30, 1e30))
def test_exp_and_log_are_accurate(power, number):
    assert exp(power) == pytest.approx(math.exp(power), rel=1e-11, abs=0)
    assert log(number) == pytest.approx(math.log(number), rel=1e-14, abs=1e-15)


@rule
def network_value(state, evaluator, trunk):
    return logit_of(chance_of(forward(evaluator.weights, evaluator.inputs, evaluator.activations, trunk)))


def network_values(*, plain):
    evaluator, values = Evaluator(), []
    as_array(evaluator.weights)[:] = load_weights("pandemic")["weights"]
    for seed in range(20):
        state = matches.new_game("pandemic", players=2 + seed % 3, seed=seed).state
        arguments = state, evaluator, observe(state, evaluator.cached, evaluator.inputs)
        values.append((network_value if plain else compiled(network_value, arguments))(*arguments))
    return values


def dice_game_chances():
    chances = []
    for level in ("casual", "expert"):
        game, bot = matches.new_game("rome-must-fall", seed=3), vallum.bot(level)
        while not game.outcome and len(game.history) < 90:
            chances.append(bot.win_chance(game))
            game.play(bot.choose(game))
    return chances


@pytest.mark.long
def test_a_plainer_processor_gets_the_same_values_and_a_cache_of_its_own(tmp_path):
    """Numba, OpenBLAS, NumPy and the C library are each told to do without the newer instructions."""
    plainer = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", [])),
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
    }
    expected = f"{network_values(plain=True)} {dice_game_chances()}"
    script = "from jit.test_processors import *; print(network_values(plain=False), dice_game_chances())"
    for count, settings in enumerate(({}, plainer), start=1):
        environment = os.environ | settings | {"VALLUM_CACHE": str(tmp_path)}
        options = {"cwd": Path(__file__).parents[1], "env": environment, "encoding": "utf-8"}
        assert subprocess.check_output([sys.executable, "-c", script], **options).strip() == expected
        assert len(list(tmp_path.glob("*pandemic*"))) == count
