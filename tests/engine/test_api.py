"""The public interface, beyond the rules themselves."""

import copy
import json
import pickle
import subprocess
import sys

import pytest
from explorer import GAMES, varied_moments
from hypothesis import given
from hypothesis import strategies as st

import vallum


def table(first_hand=(), second_hand=(), **fields):
    seats = [{"role": "medic", "hand": list(first_hand)}, {"role": "researcher", "hand": list(second_hand)}]
    return vallum.from_position({"game": "pandemic", "seats": seats, **fields}, manual=True)


def chance_steps(game, verb):
    return [step.notation for step in game.history if step.notation.startswith(verb)]


def test_playing_needs_neither_the_compiler_nor_numpy():
    program = (
        "import sys, vallum\n"
        f"for name in {GAMES}:\n"
        "    game = vallum.new_game(name); game.play(vallum.bot('random').choose(game)); game.odds()\n"
        "print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_move_reports_what_it_caused_in_order():
    game = table(cubes={"santiago": {"yellow": 3}, "lima": {"yellow": 3}})
    for move in ("end", "draw paris", "draw essen"):
        game.play(move)
    caused = game.play("infect santiago")
    assert [each.as_json() for each in caused] == [
        {"kind": "card-turned", "card": "santiago"},
        {"kind": "overflowed", "city": "santiago", "colour": "yellow", "total": 1},
        {"kind": "spilled", "origin": "santiago", "city": "lima", "colour": "yellow"},
        {"kind": "overflowed", "city": "lima", "colour": "yellow", "total": 2},
        {"kind": "spilled", "origin": "lima", "city": "bogota", "colour": "yellow"},
        {"kind": "cube-added", "city": "bogota", "colour": "yellow", "total": 1},
        {"kind": "spilled", "origin": "lima", "city": "mexico-city", "colour": "yellow"},
        {"kind": "cube-added", "city": "mexico-city", "colour": "yellow", "total": 1},
    ]
    assert str(caused[5]) == "Bogotá rises to 1 yellow."
    assert pickle.loads(pickle.dumps(caused)) == caused
    assert json.dumps(caused[0].args) == '{"card": "santiago"}'
    with pytest.raises(TypeError, match="cannot be changed"):
        caused[0].args["card"] = "lima"
    assert game.history[-1] == vallum.Step("infect santiago", None, caused)


def test_a_refusal_is_data_as_well_as_words():
    with pytest.raises(vallum.IllegalMoveError) as refusal:
        table(["paris", "essen", "milan", "london"]).play("cure blue")
    assert str(refusal.value) == "a cure needs 5 blue cards; you hold 4"
    assert refusal.value.reason.key == "refused.cure-cards"
    assert refusal.value.reason.args == {"colour": "blue", "price": 5, "held": 4}
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    "typed", ["Direct São Paulo", " direct  sao_paulo\r\n", "\ufeffDIRECT SAOPAULO", "direct\tSa\u0303o\u00a0Paulo"]
)
def test_a_move_may_be_typed_loosely(typed):
    game = table(["sao-paulo"])
    game.play(typed)
    assert game.history[-1].notation == "direct sao-paulo"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("drive chicgo", "Did you mean 'drive chicago'?"),
        ("drve miami", "Did you mean 'drive miami'?"),
        ("charter tokio", "Did you mean 'charter tokyo'?"),
        ("treat", "the form is treat COLOUR"),
        ("dance", "'dance' is not a move of this game"),
        ("", "is not a move"),
        ("end \x1b[2J", "'end \\x1b[2J'"),
        ("drive " * 10_000, "at most 200 characters"),
        (7, "a Move or its notation, not 7"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_malformed_move_is_explained(typed, words):
    with pytest.raises(vallum.MalformedMoveError) as refusal:
        table().play(typed)
    assert words in str(refusal.value)


WORDS = ["drive", "march", "play", "end", "assign", "roll", "glory", "p1", "p9", "roma", "paris", "white", "airlift"]
WORDS += ["corrupt", "0", "3", "-1", "99", "100", "²", "{", "}"]


@pytest.mark.parametrize("name", GAMES)
@given(text=st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_any_text_is_played_or_refused_without_harm(name, text):
    game = vallum.new_game(name, seed=1)
    before = game.record()
    try:
        game.play(text)
    except vallum.IllegalMoveError as refusal:
        problem = str(refusal)
    else:
        problem = ""
        game.undo()
    assert problem.isprintable()
    assert game.record() == before


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("chess", {}, "game: 'chess' is not a known game; choose from fall-of-rome, pandemic"),
        ("pandemic", {"players": 5}, "players: must be a whole number from 2 to 4, not 5"),
        ("pandemic", {"players": True}, "players: must be"),
        ("pandemic", {"players": 2.5}, "players: must be"),
        ("pandemic", {"roles": ["medic"]}, "roles: give 2 to 4 roles, not 1"),
        ("pandemic", {"roles": ["medic", "Medic"]}, "roles: medic is given twice"),
        ("pandemic", {"roles": "medic"}, "roles: must be a list"),
        ("pandemic", {"roles": ["medic", "consul"]}, "roles: 'consul' is not a known role"),
        ("pandemic", {"roles": ["medic", "scientist"], "players": 3}, "3 players need 3 roles, not 2"),
        ("pandemic", {"difficulty": "hard"}, "choose from introductory, standard, heroic"),
        ("pandemic", {"first": "p3"}, "first: 'p3' is not a known seat; choose from p1, p2"),
        ("pandemic", {"caput_mundi": True}, "caput_mundi: pandemic has no such option"),
        ("pandemic", {"seed": "seven"}, "seed: 'seven' is not a whole number"),
        ("pandemic", {"seed": 10**5000}, "seed: the limit is 256 bits"),
        ("pandemic", {"colour": "red"}, "'colour' is not an option"),
        ("fall-of-rome", {"players": 1, "roles": ["consul"]}, "solitaire needs 3 roles"),
        ("fall-of-rome", {"players": 1, "roles": ["consul", "mercator", "vestalis"]}, "solitaire has no Mercator"),
        ("fall-of-rome", {"caput_mundi": "no"}, "must be true or false"),
        ("rome-must-fall", {"players": 2}, "players: must be 1, not 2"),
        ("rome-must-fall", {"roles": ["consul"]}, "no such option"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_option_is_named(name, options, words):
    with pytest.raises(vallum.OptionError) as refusal:
        vallum.new_game(name, **options)
    assert words in str(refusal.value)


def test_a_role_left_open_is_drawn_from_the_others():
    games = [vallum.new_game("pandemic", roles=[None, "medic", None], seed=seed) for seed in range(40)]
    teams = [[seat["role"] for seat in game.position()["seats"]] for game in games]
    assert all(team[1] == "medic" and len(set(team)) == 3 for team in teams)
    assert len({team[0] for team in teams}) == 6


@pytest.mark.parametrize("seed", [0, -5, 2**127 + 1])
def test_any_seed_gives_its_own_deal_every_time(seed):
    deals = [vallum.new_game("pandemic", seed=each).position() for each in (seed, seed, seed + 1)]
    assert deals[0] == deals[1] != deals[2]


@pytest.mark.parametrize(("name", "verbs"), [("pandemic", ["draw", "infect"]), ("fall-of-rome", ["draw", "invade"])])
def test_one_seed_is_one_deal_whatever_the_players_do(name, verbs):
    roles = ["medic", "scientist"] if name == "pandemic" else ["consul", "mercator"]
    for seed in range(10):
        games = [vallum.new_game(name, roles=roles, seed=seed) for _ in range(2)]
        for number, game in enumerate(games):
            while not game.outcome:
                moves = [move for move in game.legal_moves() if not str(move).startswith("play")]
                game.play(moves[-number])
        for verb in verbs:
            first, second = (chance_steps(game, verb) for game in games)
            assert min(len(first), len(second)) > 3
            assert first[: len(second)] == second[: len(first)]


def test_a_copy_is_independent_and_a_new_seed_deals_the_unseen_afresh():
    game = vallum.new_game("pandemic", seed=3)
    twins = [game.copy(), copy.deepcopy(game), *(game.copy(seed=seed) for seed in range(10, 20))]
    assert all(twin.position() == game.position() for twin in twins)
    for twin in twins:
        twin.play("end")
    assert game.position()["actions"] == 4
    draws = [tuple(chance_steps(twin, "draw")) for twin in twins]
    assert draws[0] == draws[1]
    assert len(set(draws)) == 11


def test_a_bot_needs_a_known_name_and_a_decision():
    with pytest.raises(vallum.OptionError, match="'genius' is not a known bot"):
        vallum.bot("genius")
    with pytest.raises(vallum.VallumError, match="awaits chance"):
        vallum.bot("random").choose(vallum.new_game("pandemic", manual=True))


def test_a_view_does_not_depend_on_the_cards_that_it_hides():
    games = [table(["atlanta"], hidden) for hidden in (["paris", "airlift"], ["lima", "tokyo"])]
    views = [game.view("p1") for game in games]
    assert views[0] == views[1]
    assert [(seat["hand"], seat["hand_size"]) for seat in views[0].position["seats"]] == [(["atlanta"], 1), (None, 2)]
    assert "give atlanta p2" in map(str, views[0].moves)
    assert "take paris p2" in map(str, games[0].view("p1", shown=["p2"]).moves)
    assert {str(move).split()[1] for move in games[0].view("p2").moves} == {"airlift"}
    assert games[0].view(None).moves == ()
    with pytest.raises(vallum.OptionError, match="choose from p1, p2"):
        games[0].view("p3")


def test_a_view_hides_what_others_drew():
    game = table()
    for move in ("end", "draw paris"):
        game.play(move)
    assert [str(game.view(seat).log[-1]) for seat in ("p1", "p2")] == ["p1 draws Paris.", "p1 draws a card."]


@pytest.mark.parametrize("name", GAMES)
def test_a_view_holds_only_its_own_moves_and_hand(name):
    for game, _ in varied_moments(name, each=1):
        position, view = game.position(), game.view("p1")
        hidden = {card for seat in position.get("seats", [])[1:] for card in seat["hand"]}
        assert set(view.moves) <= {move for move in game.legal_moves() if move.seat == "p1"}
        assert not any(card in json.dumps([seat["hand"] for seat in view.position["seats"]]) for card in hidden)
        assert hidden <= {*view.position.get("unseen", []), *view.position.get("unseen_events", [])}
        is_shared = view.position.get("treasury") is not None  # solitaire's roles all draw to p1's hand
        for each in (each for each in view.log if each.kind == "drew"):
            assert bool(each.args["card"]) == (is_shared or each.args["seat"] == "p1")
