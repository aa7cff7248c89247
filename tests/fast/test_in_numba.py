"""A `State` inside users' own compiled functions, held to the same functions in plain Python."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

import vallum
from fast.test_state import crowded_port, own_sheet
from vallum.fast import State

pytestmark = pytest.mark.slow


@numba.njit
def play_out(start, seed, manual):
    state, seen = start.clone(seed=seed, manual=manual), [0.0]
    while not state.outcome:
        actions = state.legal_actions()
        seen.append(state.hash() % 1009 + hash(state) % 7 + state.turn + state.seed + state.manual + len(actions))
        if state.awaits_chance:
            outcomes = state.chance_outcomes()
            action, chance = outcomes[len(seen) % len(outcomes)]
            seen.append(chance)
        else:
            action = actions[-len(seen) * 7 % len(actions)]
        state.apply(action)
    seen.append(state.outcome.won + 2.0 * (state.outcome.reason == "fallen") + 4.0 * (state.outcome.reason != "cubes"))
    seen.append(1.0 * (state.outcome is None) + 2.0 * (start.outcome is None) + (4.0 if state.outcome else 0.0))
    return state, seen


@numba.njit
def apply(state, action):
    state.apply(action)
    return state


@numba.njit(nogil=True)
def judge(state, seat):
    last = state.legal_actions()[-1]
    numbers = state.index_of(last), state.action_at(3)
    return state.value(), numbers, state.observation(), state.observation(seat), state.action_mask()


@numba.njit
def roll_out(state, count, seed):
    return state.rollouts(count, seed=seed)


@pytest.mark.parametrize("manual", [False, True])
def test_one_compiled_function_plays_every_game_as_python_does(manual):
    games = [vallum.new_game("pandemic", mutation=True), vallum.new_game("rome-must-fall", sheet=own_sheet())]
    for start in map(State, [*games, vallum.new_game("pandemic"), crowded_port()]):
        before = start.clone()
        (end, seen), (plain_end, plain_seen) = play_out(start, 5, manual), play_out.py_func(start, 5, manual)
        assert (end, seen, end.position(), end.outcome) == (plain_end, plain_seen, plain_end.position(), end.outcome)
        assert start == before
        assert end.clone() == pickle.loads(pickle.dumps(end)) == end
    assert len(play_out.signatures) == 1


def test_both_sides_share_one_state():
    state = State(vallum.new_game("pandemic", seed=1))
    returned = apply(state, state.action("drive chicago"))
    returned.apply(state.action("drive montreal"))
    assert state.position()["seats"][int(state.position()["active"][1]) - 1]["city"] == "montreal"
    del state
    assert returned.position()["actions"] == 2


def test_an_illegal_action_raises_and_changes_nothing():
    state = State(vallum.new_game("pandemic", seed=1))
    legal, before = state.legal_actions()[0], bytes(state._words)
    for action in (0, -1, 255, legal + 2**32, legal - 2**32, 2**63 - 1, -(2**63), np.uint64(2**63 + legal)):
        with pytest.raises(vallum.IllegalMoveError, match=f"{action} is not an action"):
            apply(state, action)
    with pytest.raises(vallum.IllegalMoveError, match=r"\(drive tokyo\) is not legal now") as refusal:
        apply(state, state.action("drive tokyo"))
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    with pytest.raises(TypingError, match="action: it cannot be of the type float64"):
        apply(state, float(legal))
    assert bytes(state._words) == before
    with pytest.raises(vallum.IllegalMoveError):
        apply(play_out(state, 1, False)[0], legal)


@pytest.mark.parametrize("name", ["pandemic", "rome-must-fall"])
def test_values_observations_and_rollouts_are_those_of_python(name):
    state = State(vallum.new_game(name, seed=2))
    np.testing.assert_equal(judge(state, "p1"), judge.py_func(state, "p1"))
    assert np.array_equal(roll_out(state, 2100, 4), state.rollouts(2100, seed=4))
    for attempt in (lambda: judge(state, "p3"), lambda: roll_out(state, -1, 0), lambda: roll_out(state, 1, -1)):
        with pytest.raises(vallum.OptionError):
            attempt()


def test_threads_without_the_gil_can_share_the_network():
    states = [State(vallum.new_game("pandemic", seed=seed)) for seed in range(50)]
    for state in states[::2]:
        state.apply(state.action("end"))
    with ThreadPoolExecutor(4) as pool:
        chances = list(pool.map(lambda state: judge(state, "p1")[0], states * 4))
    assert chances == [state.value() for state in states] * 4
