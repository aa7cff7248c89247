"""`casual`, `expert` and `master`. How often they win is measured in benchmarks/strength.py."""

import io
import json
import math
import pickle
import zipfile
from itertools import islice

import matches
import numpy as np
import puzzles
import pytest
from explorer import varied_moments

import vallum
from vallum.bots.levels import SHALLOW, sure_of_chance
from vallum.bots.network.collecting import chance_to_draw
from vallum.bots.network.threats import Threats, When, weigh_threats
from vallum.bots.planner import Planner
from vallum.bots.tuning import tuning_of
from vallum.bots.weights import features_of, load_weights
from vallum.engine.registry import searched_games
from vallum.lab.playouts import bot_seed, game_seed

each_game = pytest.mark.parametrize("name", searched_games())
each_level = pytest.mark.parametrize("level", tuning_of("pandemic").levels)


def decisions(name, each):
    return (game for game, _ in varied_moments(name, each) if game.awaiting == "decision")


def played_out(game, bot):
    while not game.outcome:
        game.play(bot.choose(game))
    return game


@each_game
def test_every_kind_of_decision_gets_a_legal_move_and_leaves_the_game_alone(name):
    for number, game in enumerate(decisions(name, each=2)):
        before = game.state.snapshot(), game.record()
        bot = vallum.bot("master" if number % 10 == 0 else "expert" if number % 2 else "casual")
        assert bot.choose(game) in game.legal_moves()
        assert (game.state.snapshot(), game.record()) == before


@each_game
@pytest.mark.long
def test_plain_python_checks_every_index_and_agrees_with_the_compiled_search(name):
    plain, fast = Planner.shipped(name, compiled=False), Planner.shipped(name)
    kinds = {game.prompt.key: game.copy() for game in decisions(name, each=1)}
    assert len(kinds) >= 9
    for game in kinds.values():
        slow, quick = (planner.think(game.state, SHALLOW, 0) for planner in (plain, fast))
        assert slow.move in game.legal_codes
        assert slow == quick


@each_game
@each_level
def test_a_choice_depends_on_the_position_and_not_on_the_seed_or_on_what_was_thought_before(name, level):
    game, bot = matches.new_game(name, players=3, difficulty="standard", seed=11), vallum.bot(level, seed=4)
    asked = []
    while not game.outcome and game.position()["turn"] < 9:
        asked.append((game.copy(seed=len(asked)), bot.choose(game), bot.win_chance(game)))
        game.play(asked[-1][1])
    assert len({str(move) for _, move, _ in asked}) > 10
    for number, (other, move, chance) in enumerate(reversed(asked)):
        position = other.position()
        twin = matches.from_position(position, seed=number) if position["step"] == "actions" else other
        assert (bot.choose(other), bot.choose(twin), bot.win_chance(twin)) == (move, move, chance)


@each_game
def test_simulate_plays_the_very_games_that_choose_plays(name, command):
    results = json.loads(command(f"simulate {name} --players 4 --bot expert --games 4 --seed 9 --workers 2 --json"))
    games = [
        played_out(
            matches.new_game(name, players=4, seed=game_seed(9, index)), vallum.bot("expert", seed=bot_seed(9, index))
        )
        for index in range(4)
    ]
    assert results["wins"] == sum(game.outcome.won for game in games)
    assert results["decisions"] == sum(step.seat is not None for game in games for step in game.history)


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 5, "caput_mundi": True, "difficulty": "heroic"}])
def test_the_variants_are_played_to_the_end(options):
    game = played_out(matches.new_game("fall-of-rome", seed=2, **options), vallum.bot("expert"))
    assert game.position()["allies"]


@each_level
@pytest.mark.parametrize(
    ("puzzle", "key_move"),
    [
        (puzzles.needs_a_card, "take delhi p2"),
        (lambda: puzzles.needs_a_lift(1), "play airlift p1 tokyo"),
        (puzzles.needs_more_time, "play carpe-diem corrupt"),
    ],
)
def test_a_win_within_the_turn_is_found(level, puzzle, key_move):
    game, bot = puzzle(), vallum.bot(level)
    assert bot.win_chance(game) == 1
    assert played_out(game, bot).outcome.won
    assert key_move in [step.notation for step in game.history]


@pytest.mark.parametrize("level", ["expert", "master"])
def test_it_sees_past_its_own_turn(level):
    assert played_out(puzzles.needs_dispatching(), vallum.bot(level)).outcome.won
    game = puzzles.on_the_brink(1)
    game.play("end")
    assert str(vallum.bot(level).choose(game)) == "play one-quiet-night"


@pytest.mark.parametrize("level", ["expert", "master"])
def test_an_event_is_played_between_two_cards(level):
    move = str(vallum.bot(level).choose(puzzles.between_two_cards()))
    assert move in ("play airlift p2 santiago", "play airlift p2 lima")


def test_the_vestalis_sometimes_puts_a_revolt_back_and_sometimes_keeps_it():
    bot, put_back = vallum.bot("expert"), set()
    for seed in range(40):
        game = matches.new_game("fall-of-rome", roles=["vestalis", "consul"], difficulty="heroic", seed=seed)
        while not game.outcome and len(put_back) < 2:
            move = bot.choose(game)
            if "return revolt" in map(str, game.legal_moves()):
                put_back.add(str(move) == "return revolt")
            game.play(move)
    assert put_back == {True, False}


@pytest.mark.filterwarnings("ignore::vallum.UntrainedWarning")
def test_the_chance_of_winning_is_given_at_every_moment():
    bot = vallum.bot("expert")
    for name in searched_games():
        for game, _ in islice(varied_moments(name, each=1), 0, None, 3):
            assert 0 <= bot.win_chance(game) <= 1
    assert bot.win_chance(puzzles.last_turn([{"role": "medic"}, {"role": "scientist"}])) == 0
    assert bot.win_chance(played_out(puzzles.needs_a_card(), bot)) == 1


@each_game
@pytest.mark.parametrize("seed", range(8))
def test_the_same_team_has_less_chance_at_a_harder_level_or_with_a_weaker_bot(name, seed):
    games = [
        matches.new_game(name, difficulty=level, seed=seed, manual=True)  # the seed draws the roles
        for level in ("introductory", "standard", "heroic")
    ]
    easy, middling, hard = map(vallum.bot("expert").win_chance, games)
    assert easy > middling > hard > vallum.bot("casual").win_chance(games[-1])


def test_what_a_bot_cannot_do_is_refused_by_name():
    with pytest.raises(vallum.VallumError, match="awaits chance"):
        vallum.bot("expert").choose(matches.new_game("pandemic", manual=True))
    with pytest.raises(vallum.OptionError, match="only the expert bot has any"):
        vallum.bot("casual", weights="mine.npz").choose(matches.new_game("rome-must-fall"))


def test_a_bot_can_be_sent_to_another_process():
    game, bot = matches.new_game("pandemic", seed=1), vallum.bot(" Casual ", seed=3)
    move = bot.choose(game)
    assert pickle.loads(pickle.dumps(bot)).choose(game) == move


@pytest.mark.parametrize(
    "piles", [[], [{"cards": 7, "epidemic": True}], [{"cards": 1, "epidemic": False}, {"cards": 4, "epidemic": True}]]
)
def test_the_odds_that_the_network_sees_are_the_true_ones(piles):
    deck, discards = [["lima"], ["paris", "essen", "milan"], ["cairo", "delhi"]], ["tokyo", "osaka", "seoul"]
    seats = [{"role": "medic"}, {"role": "scientist"}]
    game = puzzles.pandemic(seats, piles=piles, epidemics=2, infection_deck=deck, infection_discard=discards)
    threats, exact = Threats(), game.odds()
    weigh_threats(game.state, threats)
    assert threats.crisis[0] == pytest.approx(exact.crisis)
    for city in [*discards, *deck[0], *deck[1], *deck[2]]:
        assert threats.odds[game.rules.words.city.read(city), When.NOW] == pytest.approx(exact.cards[city].from_top)


def test_the_chance_to_draw_is_hypergeometric():
    assert chance_to_draw(10, 4, 3, 2) == pytest.approx((6 * 6 + 4) / math.comb(10, 3))
    assert (chance_to_draw(10, 4, 3, 0), chance_to_draw(10, 4, 3, 4), chance_to_draw(5, 4, 9, 4)) == (1, 0, 1)


def huge_archive():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights.npy", bytes(20_000_000))
    return data.getvalue()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda arrays: {"features": arrays["features"][1:]}, r"other features: it has 'Race.IN_DECK\[1\]'"),
        (lambda arrays: {"features": arrays["features"][:-1]}, "other features: it has 'nothing'"),
        (lambda arrays: {"game": "fall-of-rome"}, "it is for 'fall-of-rome'"),
        (lambda arrays: {"version": 2}, "its format is 2"),
        (lambda arrays: {"weights": arrays["weights"][:5]}, "'weights' must be"),
        (lambda arrays: {"weights": arrays["weights"] * np.nan}, "finite"),
        (lambda arrays: {"weights": np.array([print], object)}, "not an .npz file of plain arrays"),
        (pickle.dumps, "not an .npz file of plain arrays"),
        (lambda arrays: huge_archive(), "more than the limit"),
    ],
)
def test_weights_that_do_not_fit_are_refused(change, problem, tmp_path):
    arrays, path = load_weights("pandemic"), tmp_path / "mine.npz"
    changed = change(arrays)
    path.write_bytes(changed) if isinstance(changed, bytes) else np.savez(path, **arrays | changed)
    with pytest.raises(vallum.WeightsError, match=f"mine.npz: .*{problem}"):
        vallum.bot("expert", weights=path).choose(matches.new_game("pandemic"))


@each_game
def test_every_feature_has_a_name_of_its_own(name):
    names = features_of(name)
    assert len(set(names)) == len(names) > 500


def test_rollouts_finish_a_forecast_that_is_played_between_two_cards():
    seats = [{"role": "scientist", "hand": ["forecast"]}, {"role": "medic", "hand": []}]
    deck = [["paris"], ["santiago", "lima", "tokyo", "osaka", "cairo", "delhi", "milan"]]
    game = puzzles.pandemic(seats, actions=0, cubes={"santiago": {"yellow": 3}}, infection_deck=deck, piles=[])
    game.play("end")
    game.play("continue")
    thought = Planner.shipped("pandemic").think(
        game.state, sure_of_chance(tuning_of("pandemic").levels["expert"]), 0, lines=2
    )
    assert {str(game.move_of(line.moves[0][0])) for line in thought.lines} == {"continue", "play forecast"}
