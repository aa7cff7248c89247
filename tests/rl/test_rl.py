import hashlib
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import gymnasium
import numpy as np
import puzzles
import pytest
from explorer import GAMES, playthroughs
from gymnasium.utils.env_checker import check_env, data_equivalence

import vallum
from vallum.engine.coding import coding_of
from vallum.engine.game import match_of
from vallum.rl import SeatsEnv, TeamEnv, trajectories

from .environments import CHALLENGES, IDS, each_game

VERSION_0 = {
    "pandemic": "9451adc7619f",
    "fall-of-rome": "0427d1303e88",
    "rome-must-fall": "b5e23f2ab083",
    "on-the-brink": "8bf6ad1c941d",
}


def field(env, observation, name):
    place, shape = env.fields[name]
    return observation[place].reshape(shape)


@each_game
def test_gymnasiums_own_check_passes(name):
    check_env(gymnasium.make(IDS[name]).unwrapped, skip_render_check=False)


@each_game
@pytest.mark.parametrize("private", [False, True])
def test_pettingzoos_own_checks_pass(name, private):
    with warnings.catch_warnings():
        # Its tests advise on agents' names and on masks within observations, as they do for its own board games.
        warnings.simplefilter("ignore")
        from pettingzoo.test import api_test, seed_test

        api_test(SeatsEnv(name, private_hands=private, shaping=1.0, **CHALLENGES.get(name, {})), num_cycles=300)
        seed_test(lambda: SeatsEnv(name, private_hands=private), num_cycles=200)


@each_game
def test_every_legal_move_has_an_action_and_every_observation_fits_its_space(name):
    coding = coding_of(name)
    for playthrough in playthroughs(name):
        for game, _ in playthrough.moments():
            masked = {coding.moves[action] for action in np.flatnonzero(coding.mask(match_of(game).legal_codes))}
            assert masked == set(map(str, game.legal_moves()))
            assert (coding.observation(match_of(game).state) <= coding.high).all()


@each_game
def test_version_0_never_changes(name):
    episode = next(trajectories(name, 1, bot="random", seed=1, shaping=1.0, **CHALLENGES.get(name, {})))
    described = [
        TeamEnv(name).moves,
        TeamEnv(name).fields,
        episode.observations.tolist(),
        episode.rewards.round(9).tolist(),
    ]
    assert hashlib.sha256(repr(described).encode()).hexdigest()[:12] == VERSION_0[name]


def test_an_observation_says_what_the_position_says():
    env = TeamEnv("pandemic", players=3)
    observation, _ = env.reset(seed=7)
    position, words = vallum.new_game("pandemic", players=3, seed=7).position(), match_of(env.game).rules.words
    cubes = field(env, observation, "cubes")
    assert {
        words.city[city]: {words.colour[colour]: cubes[city, colour]} for city, colour in np.argwhere(cubes)
    } == position["cubes"]
    for hand, seat in zip(field(env, observation, "hands"), position["seats"], strict=False):
        assert [words.card[card] for card in np.flatnonzero(hand)] == seat["hand"]
    assert field(env, observation, "pile_sizes")[:4].tolist() == [pile["cards"] for pile in position["piles"]]


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "on-the-brink"])
def test_house_rules_change_the_game_and_keep_the_spaces(name):
    options = {"hand_limit": 5, "events": [], "revolts" if name == "fall-of-rome" else "epidemics": 7}
    usual, env = gymnasium.make(IDS[name]).unwrapped, gymnasium.make(IDS[name], **options).unwrapped
    seats, native = SeatsEnv(name, **options), gymnasium.make_vec(IDS[name], 1, **options)
    assert (env.moves, env.observation_space) == (usual.moves, usual.observation_space)
    observation, _ = env.reset(seed=4)
    seats.reset(seed=4)
    assert env.game.record() == seats.game.record() == vallum.new_game(name, seed=4, **options).record()
    assert field(env, observation, "pile_crises").tolist() == [1] * 7
    assert native.reset(seed=4)[0][0].tolist() == seats.state().tolist() == observation.tolist()


def test_an_observation_of_the_expansion_says_what_the_position_says():
    env = TeamEnv("pandemic", on_the_brink=True)
    seats = [{"role": "field-operative", "samples": {"purple": 2}}, {"role": "generalist", "hand": ["special-orders"]}]
    position = {"game": "pandemic", "mutation": True, "virulent_strain": True, "seats": seats, "travel_ban": "p2"}
    position |= {"epidemics": 1, "strain": "black", "strain_cards": ["rate-effect"], "hand_limit": 6}
    position |= {
        "cubes": {"atlanta": {"purple": 3}},
        "infection_deck": [["mutation-2"]],
        "unseen": ["mutation-spreads"],
    }
    game = match_of(vallum.from_position(position))
    observation, atlanta = coding_of(game.name).observation(game.state), game.rules.words.city.read("atlanta")
    expected = {
        "samples": [0, 0, 0, 0, 2],
        "supply": [24, 24, 24, 24, 7],
        "travel_ban": [0, 1, 0, 0, 0],
        "strain": [0, 0, 1, 0],
        "strain_cards": [0, 0, 0, 0, 0, 0, 1, 0],
        "hand_limit": 6,
        "mutations_unseen": [0, 1, 0],
        "threat_discard": [0] * 48 + [1, 0],
        "threat_layer": [2] * 48 + [0, 1],
    }
    assert {name: field(env, observation, name).tolist() for name in expected} == expected
    assert field(env, observation, "cubes")[atlanta].tolist() == [0, 0, 0, 0, 3]


def test_a_closed_hand_of_the_expansion_hides_even_whether_it_holds_an_event():
    seen = []
    for hand, hidden_events in [(["paris", "lima"], 3), (["tokyo", "airlift"], 2), (["forecast", "borrowed-time"], 1)]:
        seats = [{"role": "medic", "hand": ["cairo"]}, {"role": "scientist", "hand": hand}]
        position = {"game": "pandemic", "mutation": True, "seats": seats, "hidden_events": hidden_events}
        game = match_of(vallum.from_position(position))
        seen.append([coding_of(game.name).observation(game.state, 1 << seat).tolist() for seat in (0, 1)])
    assert seen[0][0] == seen[1][0] == seen[2][0]
    assert seen[0][1] != seen[1][1] != seen[2][1]


def test_bad_actions_and_options_are_refused_by_name():
    env, native = TeamEnv("pandemic", strict=True), gymnasium.make_vec(IDS["pandemic"], 2)
    env.reset(seed=1)
    native.reset(seed=1)
    for refused, cause in [
        (lambda: env.step(env.moves.index("drive tokyo")), "no line joins"),
        (lambda: env.step(10**6), "action: must be"),
        (lambda: native.step([0, -1]), "actions: must be 2"),
        (lambda: TeamEnv("pandemic", colour="red"), "'colour' is not an option"),
        (lambda: SeatsEnv("pandemic", players=9), "players: must be"),
        (lambda: gymnasium.make(IDS["pandemic"], mutation=True), "mutation: .*use vallum/PandemicOnTheBrink-v0"),
        (lambda: gymnasium.make_vec(IDS["pandemic"], 2, on_the_brink=True), "use vallum/PandemicOnTheBrink-v0"),
    ]:
        with pytest.raises(vallum.VallumError, match=cause):
            refused()


@pytest.mark.parametrize("name", GAMES[:2])
def test_a_private_seat_sees_the_same_whatever_the_others_hold(name):
    env, seen = SeatsEnv(name, private_hands=True), []
    env.reset(seed=2)
    while env.game.position()["step"] != "actions":
        env.step(np.argmax(env.observe(env.agent_selection)["action_mask"]))
    position = env.game.position() | {"active": "p1"}
    hand, unseen = position["seats"][1]["hand"], position["unseen"]
    for turn in range(3):
        cards = hand + unseen if turn == 0 else unseen[3 * turn :] + hand + unseen[: 3 * turn]
        if name == "fall-of-rome":
            cards = [card for card in cards if "/" in card]
        position["seats"][1]["hand"], position["unseen"] = cards[:3], cards[3:]
        env.game, env._passed = vallum.from_position(position | {"piles": []}, seed=turn), {1}
        env._select()
        seen.append(env.observe("p1"))
    assert data_equivalence(seen[0], seen[1])
    assert data_equivalence(seen[0], seen[2])
    assert field(env, seen[0]["observation"], "hands").sum(axis=1)[:2].tolist() == [
        len(position["seats"][0]["hand"]),
        0,
    ]


def test_a_seat_is_asked_for_its_event_out_of_turn_and_a_win_pays_everybody():
    env = SeatsEnv("pandemic", strict=True)
    env.reset(seed=1)
    env.game = puzzles.needs_a_lift(1)
    env._select()
    for agent, move in [
        ("p2", "continue"),
        ("p1", "drive lima"),
        ("p2", "play airlift p1 tokyo"),
        ("p1", "cure black"),
    ]:
        assert env.agent_selection == agent
        env.step(env.moves.index(move))
    assert (env.rewards, env.terminations["p2"]) == ({"p1": 1.0, "p2": 1.0}, True)


@pytest.mark.parametrize("name", GAMES)
def test_experts_trajectories_replay_in_the_environment(name):
    env = TeamEnv(name, strict=True)
    for number, episode in enumerate(trajectories(name, 2, seed=5)):
        observation, info = env.reset(seed=None if number else 5)
        for seen, mask, action in zip(episode.observations, episode.masks, episode.actions, strict=True):
            assert data_equivalence((seen, mask), (observation, info["action_mask"]))
            observation, _, _, _, info = env.step(action)
        assert (env.game.record(), info["won"]) == (episode.record, episode.rewards.sum())


@each_game
def test_a_game_draws_itself(name):
    for playthrough in playthroughs(name)[:3]:
        for game in (playthrough.start, playthrough.end()):
            words = " ".join(ElementTree.fromstring(vallum.Game(game)._repr_svg_()).itertext())
            assert f"Turn {game.position()['turn']}" in words
    env = TeamEnv(name, render_mode="ansi")
    env.reset(seed=1)
    assert str(env.game.prompt) in env.render()


def test_a_missing_extra_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import vallum.rl"
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert '".[rl]"' in failed.stderr.splitlines()[-1]
