"""Sampling whole games from a view, and bots that choose from one."""

import pickle
import random
from collections import Counter

import pytest

import vallum
from vallum.engine.game import Game, match_of
from vallum.engine.sampling import known_in

VESTALIS = {"roles": ["vestalis", "mercator", "consul"], "events": ["do-ut-des", "homo-faber-fortunae-suae"]}
SETTINGS = [
    ("pandemic", {"roles": ["researcher", "operations-expert", "scientist"]}),
    ("pandemic", {"roles": ["epidemiologist", "archivist"], "mutation": True}),
    ("fall-of-rome", VESTALIS),
    ("fall-of-rome", {"players": 1, "events": ["carpe-diem"]}),
    ("rome-must-fall", {}),
]
KEEN = ("cure", "ally", "operations", "consult", "give", "take", "trade", "obtain")


def moments(name, options, seed):
    """Every step of a game, in which rare moves are made whenever they can be."""
    game, rng = vallum.new_game(name, seed=seed, manual=True, **options), random.Random(seed)
    while game.outcome is None:
        yield game
        moves = game.legal_moves()
        keen = [move for move in moves if move.kind in KEEN or str(move) in ("end 3", "play do-ut-des corrupt")]
        game.play(rng.choice((keen if rng.random() < 0.6 else []) or moves or list(game.chances())))
    yield game


def secrets(view):
    known = known_in(view)
    return known.state.snapshot(), known[2:]


def check_sample(game, seat, seed):
    """Everything in a view of the sample is as in the real one, so nothing in a view depends on a hidden card."""
    view = game.view(seat)
    sample = vallum.from_view(view, seed=seed, manual=True)
    seen = sample.view(seat)
    assert (seen.position, sample.awaiting, sample.outcome) == (view.position, game.awaiting, game.outcome)
    assert {*view.moves} <= {*sample.legal_moves()}
    twin = match_of(sample).copy()
    twin.steps = match_of(game).steps  # which tell the cards that were seen to change hands
    assert secrets(Game(twin).view(seat))[0] == secrets(view)[0]
    return sample


@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_a_sample_fits_the_view_at_every_moment(name, options):
    rng = random.Random(1)
    for game in moments(name, options, 4):
        if game.position().get("step") not in ("swap-with", "start"):
            sample = check_sample(game, rng.choice(["p1", None]), rng.getrandbits(32))
            if sample.outcome is None:
                sample.play((sample.legal_moves() or list(sample.chances()))[0])


def roman(*moves):
    hands = [
        ["roma/blue", "do-ut-des"],
        ["tingi/black", "corduba/black", "corduba/white", "patrae/white"],
        ["genua/white"],
    ]
    roles = ["consul", "vestalis", "mercator"]
    seats = [{"role": role, "city": "corduba", "hand": hand} for role, hand in zip(roles, hands, strict=True)]
    position = {"game": "fall-of-rome", "seats": seats, "active": "p2", "cubes": {"tingi": {"black": 1}}}
    game = vallum.from_position(position, seed=1)
    for move in moves:
        game.play(move)
    return game


def curing():
    hand = ["paris", "essen", "milan", "london", "madrid", "chicago", "lima"]
    game = vallum.from_position({"game": "pandemic", "seats": [{"role": "medic", "hand": hand}, {"role": "scientist"}]})
    game.play("cure blue")
    return game


@pytest.mark.parametrize(
    ("step", "make"),
    [
        ("return", lambda: roman("end 3")),
        ("pay", lambda: roman("consult")),
        ("swap", lambda: roman("play do-ut-des")),
        ("swap-with", lambda: roman("play do-ut-des", "pick roma/blue")),
        ("pay", curing),
    ],
)
def test_an_unfinished_move_neither_shows_a_hidden_card_nor_spoils_the_sample(step, make):
    game = make()
    assert game.position()["step"] == step
    seat = "p2" if game.name == "pandemic" else "p1"
    samples = [check_sample(game, seat, seed) for seed in range(6)]
    assert len({tuple(sample.legal_moves()) for sample in samples}) > 1
    for sample in samples:
        while sample.awaiting == "decision" and sample.position()["step"] != "actions":
            sample.play(sample.legal_moves()[0])


def test_a_hidden_first_pick_of_do_ut_des_is_made_again():
    views = [roman("play do-ut-des", f"pick {card}").view("p1") for card in ("tingi/black", "patrae/white")]
    assert secrets(views[0]) == secrets(views[1])
    assert vallum.from_view(views[0]).position()["step"] == "swap"


def pandemic(partner, seed=None):
    seats = [{"role": "medic", "hand": ["paris", "lima"]}, {"role": "researcher", "hand": partner}]
    position = {"game": "pandemic", "seats": seats, "difficulty": "standard", "cubes": {"miami": {"yellow": 3}}}
    return vallum.from_position(position, seed=seed)


def test_hidden_cards_are_dealt_evenly_and_a_card_seen_to_pass_stays():
    game = pandemic(["tokyo", "airlift", "atlanta"])
    view = game.view("p1")
    hands = [vallum.from_view(view, seed=seed).position()["seats"][1]["hand"] for seed in range(340)]
    counts = Counter(card for hand in hands for card in hand)
    assert len(counts) == 51
    assert sum((count - 20) ** 2 / 20 for count in counts.values()) < 87  # chi-squared, at 0.1%
    assert vallum.from_view(pickle.loads(pickle.dumps(view)), seed=5).position()["seats"][1]["hand"] == hands[5]
    for move in ("take atlanta p2", "give atlanta p2"):
        game.play(move)
    assert all("atlanta" in vallum.from_view(game.view("p1")).position()["seats"][1]["hand"] for _ in range(5))
    assert vallum.from_view(game.view("p1", shown=["p2"])).position() == game.position()
    with pytest.raises(vallum.OptionError, match="view"):
        vallum.from_view(game)


def test_a_view_holds_nothing_of_the_hidden_hands_or_the_seed():
    one, other = pandemic(["tokyo", "airlift"], 1).view("p1"), pandemic(["essen", "milan"], 2).view("p1")
    assert pickle.dumps(one) == pickle.dumps(other)


def play_by_views(game, bot, turns):
    seats = [f"p{number + 1}" for number in range(len(game.position().get("seats", [None])))]
    while game.outcome is None and game.position()["turn"] <= turns:
        deciding = game.legal_moves()[0].seat
        for seat in sorted(seats, key=deciding.__eq__):
            view = game.view(seat)
            if (move := bot.choose(view)) is not None:
                break
        assert move in view.moves
        game.play(move)


@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_the_random_bot_plays_from_views(name, options):
    play_by_views(game := vallum.new_game(name, seed=2, **options), vallum.bot("random"), 99)
    with pytest.raises(vallum.VallumError, match="over"):
        vallum.bot("random").choose(game.view("p1"))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_a_searching_bot_plays_from_views(name, options):
    play_by_views(vallum.new_game(name, seed=2, **options), vallum.bot("expert"), 4)


@pytest.mark.slow
def test_a_searching_bot_sees_the_hands_that_its_view_shows_and_no_others():
    def game(partner):
        seats = [{"role": "scientist", "hand": ["paris", "essen", "milan"]}, {"role": "researcher", "hand": partner}]
        position = {"game": "pandemic", "seats": seats, "cured": ["red", "black", "yellow"], "actions": 2}
        cubes = {city: {colour: 1} for city, colour in [("tokyo", "red"), ("cairo", "black"), ("lima", "yellow")]}
        return vallum.from_position(position | {"cubes": cubes, "unseen": ["bogota"]})

    expert, winnable = vallum.bot("expert"), game(["london"])
    assert str(expert.choose(winnable.view("p1", shown=["p2"]))) == "take london p2"
    assert expert.choose(winnable.view("p1")) in winnable.view("p1").moves
    assert expert.choose(winnable.view("p2")) is None


def test_a_bot_of_ones_own_is_handed_a_sample(tmp_path, monkeypatch):
    source = "seen = []\nclass Bot:\n    def choose(self, game):\n        seen.append(game.position())\n"
    (tmp_path / "view_peeker.py").write_text(source + "        return game.legal_moves()[-1]\n")
    monkeypatch.syspath_prepend(tmp_path)
    bot, views = vallum.bot("view_peeker:Bot"), [pandemic(hand).view("p1") for hand in (["tokyo"], ["airlift"])]
    assert bot.choose(views[0]) == bot.choose(views[1]) == views[0].moves[-1]
    first, second = __import__("view_peeker").seen
    assert first == second
