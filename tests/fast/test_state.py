"""`State` from plain Python, held to `Game`."""

import copy
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import vallum
from vallum.engine.coding import coding_of
from vallum.engine.game import Game, match_of
from vallum.engine.windows import with_windows
from vallum.fast import State, values
from vallum.fast.block import KEPT_ACTIONS, ROLLOUTS_A_CALL
from vallum.games.rome_must_fall.rules.sheet import built_in_text

pytestmark = pytest.mark.slow


def own_sheet():
    sheet = json.loads(built_in_text()) | {"name": "Mine"}
    sheet["trackers"][0]["timeline"] = [1] * 12
    return sheet


SETTINGS = [
    ("pandemic", {}),
    ("pandemic", {"players": 4, "hand_limit": 5, "epidemics": 7, "strict_events": True, "events": ["forecast"]}),
    ("pandemic", {"players": 5, "mutation": True, "virulent_strain": True}),
    ("fall-of-rome", {"roles": ["vestalis", "regina-foederata", "mercator"]}),
    ("fall-of-rome", {"players": 1, "caput_mundi": True}),
    ("rome-must-fall", {}),
    ("rome-must-fall", {"sheet": own_sheet(), "difficulty": "easy"}),
]
each_setting = pytest.mark.parametrize(("name", "options"), SETTINGS)


def crowded_port():
    """The Regina can lead so many bands from here that a state cannot keep the list."""
    seats = [{"role": "regina-foederata", "city": "carthago", "hand": ["roma/black", "roma/white", "roma/blue"]}]
    cubes = {"carthago": dict.fromkeys(["orange", "black", "green", "white", "blue"], 3)}
    position = {"game": "fall-of-rome", "seats": [*seats, {"role": "consul", "city": "roma"}], "cubes": cubes}
    return vallum.from_position(position | {"legions": {"carthago": 3}}, seed=1)


def play_both(game, state, rng):
    """Yields before each step."""
    while game.outcome is None:
        assert (state.awaiting, state.outcome, state.position()) == (game.awaiting, None, game.position())
        assert state.awaits_chance == (game.awaiting == "chance")
        moves, chances = game.legal_moves(), state.chance_outcomes()
        assert [*map(state.notation, state.legal_actions())] == [*map(str, moves)]
        assert {state.notation(action): chance for action, chance in chances} == game.chances()
        yield
        action = rng.choice(state.legal_actions() or [action for action, _ in chances])
        game.play(state.notation(action))
        state.apply(action)
    assert (state.awaiting, state.outcome, state.position()) == (None, game.outcome, game.position())
    assert state.legal_actions() == state.chance_outcomes() == []


@each_setting
@pytest.mark.parametrize("manual", [False, True])
def test_a_state_plays_as_its_game_does(name, options, manual):
    for seed in (3, -(2**200)):
        game = vallum.new_game(name, seed=seed, manual=manual, **options)
        assert len(list(play_both(game, State(game, manual=manual), random.Random(seed)))) > 5


def test_a_game_with_every_window_keeps_them():
    game = Game(with_windows(match_of(vallum.new_game("pandemic", seed=1, events=[])), every=True)[0])
    list(play_both(game, State(game), random.Random(1)))
    assert "continue" in [step.kind for step in game.history]


def test_a_list_too_long_to_keep_is_whole():
    game = crowded_port()
    state = State(game)
    actions = state.legal_actions()
    assert len(actions) > KEPT_ACTIONS
    assert [*map(state.notation, actions)] == [*map(str, game.legal_moves())]
    with pytest.raises(vallum.IllegalMoveError):
        state.apply(state.action("march eburacum 0"))
    state.apply(actions[-1])
    game.play(game.legal_moves()[-1])
    assert state.position() == game.position()


def test_chance_is_answered_at_once_unless_the_state_is_manual():
    game, dealt = (vallum.new_game("pandemic", seed=5, manual=manual) for manual in (True, False))
    manual = State(game, manual=True)
    assert manual.awaiting == "chance"
    assert sum(chance for _, chance in manual.chance_outcomes()) == pytest.approx(1)
    assert State(game).position() == manual.clone(manual=False).position() == dealt.position()
    assert (game.history, manual.awaiting) == ((), "chance")


@each_setting
def test_a_clone_is_independent_and_a_seed_deals_it_afresh(name, options):
    def ending(state):
        while state.outcome is None:
            state.apply(state.legal_actions()[0])
        return state.position()

    game = vallum.new_game(name, seed=1, **options)
    state = State(game)
    assert ending(state.clone()) == ending(copy.deepcopy(state)) == ending(pickle.loads(pickle.dumps(state)))
    assert ending(state.clone(seed=2)) == ending(State(game.copy(seed=2))) != ending(state.clone())
    assert state.position() == state.clone(seed=2).position() == game.position()


@pytest.mark.parametrize("manual", [False, True])
@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "rome-must-fall"])
def test_no_illegal_action_changes_anything(name, manual):
    game, rng = vallum.new_game(name, seed=2, manual=manual), random.Random(2)
    state, every = State(game, manual=manual), list(match_of(game).rules.notation.every_move())

    def try_some():
        legal = state.legal_actions() or [action for action, _ in state.chance_outcomes()]
        near = [action + change for action in legal[:1] for change in (2**24, 2**32, -(2**32), 2**63, 2**64)]
        before = bytes(state._words)
        for action in {*rng.sample(every, 3), *near, 0, -1, 255, 10**30} - {*legal}:
            with pytest.raises(vallum.IllegalMoveError):
                state.apply(action)
        assert bytes(state._words) == before

    for _ in play_both(game, state, rng):
        try_some()
    try_some()


def test_a_refusal_says_why():
    state = State(vallum.new_game("pandemic", seed=1))
    legal = state.legal_actions()[0]
    for action, words in [
        (state.action("Drive Tokyo"), "Tokyo"),
        (12345678, "12345678 is not an action of this game"),
        (float(legal), "an action is an integer"),
        (str(legal), "an action is an integer"),
        (True, "an action is an integer"),
        (None, "an action is an integer"),
    ]:
        with pytest.raises(vallum.IllegalMoveError, match=words):
            state.apply(action)
    state.apply(np.int32(legal))
    for attempt in (
        lambda: State("pandemic"),
        lambda: state.clone(seed=0.5),
        lambda: state.clone(manual="yes"),
        lambda: state.rollouts(-1),
        lambda: state.observation("p3"),
        lambda: state.action_at(-1),
        lambda: state.index_of(state.action("draw paris")),
        lambda: values([state, 3]),
        lambda: values(state),
    ):
        with pytest.raises(vallum.OptionError):
            attempt()


def test_an_action_has_the_meaning_of_its_move():
    game = vallum.new_game("pandemic", seed=4)
    state = State(game)
    for action, move in zip(state.legal_actions(), game.legal_moves(), strict=True):
        assert (state.move(action), state.kind(action), state.args(action)) == (move, move.kind, move.args)
        assert state.action(move) == state.action(str(move).upper()) == action
    with pytest.raises(vallum.IllegalMoveError):
        state.move(state.action("cure blue"))


def test_the_hash_tells_positions_apart_but_not_seeds_or_move_orders():
    def after(*moves, seed=None):
        state = start.clone(seed=seed)
        for move in moves:
            state.apply(state.action(move))
        return state

    start = State(vallum.new_game("pandemic", seed=1))
    one, other = after("drive chicago", "drive montreal"), after("drive washington", "drive montreal", seed=9)
    assert (one, one.hash(), hash(one)) == (other, other.hash(), other.hash())
    assert one != after("drive chicago", "drive atlanta")
    hashes, rng = {}, random.Random(1)
    for seed in range(40):
        state = start.clone(seed=seed)
        while state.outcome is None:
            state.apply(rng.choice(state.legal_actions()))
            assert hashes.setdefault(state.hash(), state.clone()) == state
    assert len({key & 0xFFFFF for key in hashes}) > 0.99 * len(hashes) > 1000


@pytest.mark.parametrize(("name", "options"), [SETTINGS[0], SETTINGS[5]])
def test_observations_and_masks_are_those_of_the_environment(name, options):
    game, coding = vallum.new_game(name, seed=6, **options), coding_of(name)
    state, match = State(game), match_of(game)
    for _ in play_both(game, state, random.Random(6)):
        assert np.array_equal(state.observation(), coding.observation(match.state))
        assert np.array_equal(state.observation("p1"), coding.observation(match.state, 1))
        legal = [coding.moves[index] for index in np.flatnonzero(state.action_mask())]
        assert sorted(legal) == sorted(map(str, game.legal_moves()))
        assert [state.action_at(state.index_of(each)) for each in state.legal_actions()] == state.legal_actions()


def test_rollouts_are_repeatable_and_never_use_the_real_deal():
    state = State(vallum.new_game("rome-must-fall", seed=1, difficulty="easy"))
    before, rows = state.clone(), state.rollouts(ROLLOUTS_A_CALL + 500, seed=3)
    assert state == before
    assert np.array_equal(rows, state.clone(seed=99).rollouts(len(rows), seed=3))
    assert np.array_equal(rows[:10], state.rollouts(10, seed=3))
    assert not np.array_equal(rows[:500], rows[ROLLOUTS_A_CALL:])
    assert not np.array_equal(rows[:500], state.rollouts(500, seed=4))
    assert np.array_equal(rows["won"], rows["reason"] != "fallen")
    assert len(state.rollouts(0)) == 0

    turns, decisions, rng = [], 0, random.Random(1)
    for seed in range(1000):
        trial = state.clone(seed=seed)
        while trial.outcome is None:
            trial.apply(rng.choice(trial.legal_actions()))
            decisions += 1
        turns.append(trial.turn)
    assert rows["turns"].mean() == pytest.approx(np.mean(turns), rel=0.04)
    assert rows["decisions"].mean() == pytest.approx(decisions / 1000, rel=0.04)


def test_the_network_values_any_moment_whatever_the_seed():
    def pandemic(**fields):
        seats = [{"role": "scientist", "hand": ["paris", "essen", "milan", "london"]}, {"role": "medic"}]
        return State(vallum.from_position({"game": "pandemic", "seats": seats, "difficulty": "standard"} | fields))

    cubes = {city: {"black": 3} for city in ("cairo", "baghdad", "tehran", "delhi", "karachi", "mumbai", "riyadh")}
    good = pandemic(cured=["red", "black", "yellow"], eradicated=["red", "black", "yellow"])
    assert good.value() > 0.1 + pandemic(cubes=cubes, outbreaks=7).value()
    good.apply(good.action("cure blue"))
    assert good.value() == 1

    spent = pandemic(actions=0).clone(manual=True)
    before = spent.value()
    spent.apply(spent.action("end"))
    assert spent.value() == before  # or a search would end a turn early whenever the sampled cards were kind

    game = vallum.new_game("pandemic", seed=8, manual=True)
    state = State(game, manual=True)
    states = [state.clone() for _ in play_both(game, state, random.Random(8))]
    chances = values(states)
    assert ((chances > 0) & (chances < 1)).mean() > 0.8
    assert state.value() == 0
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda each: each.clone(seed=1).value(), states[::-1])) == [*chances[::-1]]


def test_rome_must_fall_has_the_value_of_its_expert():
    game = vallum.new_game("rome-must-fall", seed=1)
    assert State(game).value() == pytest.approx(vallum.bot("expert").win_chance(game))


def test_a_game_from_the_middle_of_a_turn_refuses_to_write_a_record():
    state = State(vallum.new_game("pandemic", seed=1), manual=True)
    assert vallum.loads(state.game().record()).position() == state.position()
    state.apply(state.action("end"))
    game = state.game()
    assert (game.position(), game.awaiting) == (state.position(), "chance")
    with pytest.raises(vallum.RecordError, match="in the middle of a turn"):
        game.record()


def test_a_registered_game_has_a_state(pig):
    game = vallum.new_game(pig.name, seed=1, manual=True)
    list(play_both(game, state := State(game, manual=True), random.Random(1)))
    for attempt in (state.observation, state.value):
        with pytest.raises(vallum.OptionError):
            attempt()


def test_numba_waits_until_fast_is_asked_for_and_a_pickle_opens_in_another_process():
    state = State(vallum.new_game("rome-must-fall", seed=1, sheet=own_sheet()))
    program = """if True:
        import pickle, sys, vallum
        assert "numba" not in sys.modules and not hasattr(vallum, "slow")
        sys.modules["gymnasium"] = None
        assert vallum.fast.State
        state = pickle.loads(sys.stdin.buffer.read())
        state.apply(state.legal_actions()[0])
        print(state.hash(), state.position()["sheet"]["name"], state.observation().sum())
    """
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(state))
    state.apply(state.legal_actions()[0])
    assert printed.decode().split() == [str(state.hash()), "Mine", str(state.observation().sum())]
