"""The bots with the expansion's roles, Events and challenges, and under house rules."""

import random
from collections import defaultdict
from itertools import islice
from pathlib import Path

import matches
import puzzles
import pytest
from advisers import Quick
from explorer import family, varied_moments
from puzzles import BLACK

import vallum
from bots.test_bots import played_out
from bots.test_hidden_hands import advice, with_every_window
from vallum.bots.levels import sure_of_chance
from vallum.bots.network.collecting import cards_missing
from vallum.bots.network.evaluator import observe
from vallum.bots.network.feature_cache import FeatureCache
from vallum.bots.network.inputs import Inputs
from vallum.bots.network.threats import Threats, When, weigh_threats
from vallum.bots.planner import Constraints, Planner
from vallum.bots.training.run import TrainingRun
from vallum.bots.tuning import tuning_of
from vallum.bots.weights import features_of, load_weights, network_of
from vallum.engine.registry import rules_of
from vallum.games.on_the_brink.rules.state import PURPLE, NewEvent
from vallum.games.pandemic.rules.board import ALL_CITIES
from vallum.games.pandemic_family.rules.knowledge import known_cards
from vallum.games.pandemic_family.rules.player_deck import take_from_pool
from vallum.jit.bits import bit, has, members

NAME = "on-the-brink"
FOUR = ["blue", "yellow", "black", "red"]
EXPERT = tuning_of(NAME).levels["expert"]
network_of(NAME)  # which answers the hooks


def seat(role, city="cairo", *hand, **fields):
    return {"role": role, "city": city, "hand": list(hand), **fields}


def last_turn(first, second=None, **fields):
    seats = [first, second or seat("contingency-planner", "sydney")]
    return puzzles.last_turn(seats, **{"on_the_brink": True, "stations": ["cairo"], **fields})


def only_purple_is_left(first, actions, **purple):
    cubes = {city: {"purple": count} for city, count in purple.items()}
    return last_turn(first, mutation=True, cured=FOUR, eradicated=FOUR, cubes=cubes, actions=actions)


def moves_of(game):
    return [step.notation for step in game.history if step.seat is not None]


BUT_CAIRO = [card for card in BLACK if card != "cairo"]
WINS = {
    "recover cairo": lambda: last_turn(seat("archivist", "cairo", *BUT_CAIRO), discard=["cairo"], actions=2),
    "obtain delhi p2": lambda: last_turn(
        seat("epidemiologist", "cairo", *BLACK[:4]), seat("medic", "cairo", "lima", "delhi"), actions=1
    ),
    "cure black samples": lambda: last_turn(
        seat("field-operative", "cairo", *BLACK[:3], samples={"black": 2}), cubes={"cairo": {"black": 1}}, actions=2
    ),
    "direct cairo": lambda: last_turn(seat("troubleshooter", "santiago", *BLACK), actions=2),
    "drive cairo": lambda: last_turn(seat("generalist", "washington", *BLACK)),
    "drive khartoum": lambda: only_purple_is_left(seat("containment-specialist"), 2, khartoum=2),
    "cure purple": lambda: only_purple_is_left(seat("medic", "cairo", "lima", *BLACK[:4]), 1, lima=3),
    "play borrowed-time": lambda: last_turn(seat("medic", "algiers", *BLACK, "borrowed-time"), actions=0),
    "play mobile-hospital": lambda: only_purple_is_left(
        seat("medic", "cairo", "mobile-hospital"), 2, khartoum=1, lagos=1
    ),
    "play new-assignment p1 scientist": lambda: last_turn(
        seat("medic", "cairo", *BLACK[:4], "new-assignment"), actions=1
    ),
    "play re-examined-research p1 delhi": lambda: last_turn(
        seat("medic", "cairo", *BLACK[:4], "re-examined-research"), discard=["lima", "delhi"], actions=1
    ),
    "play remote-treatment": lambda: only_purple_is_left(
        seat("medic", "cairo", "remote-treatment"), 0, lima=1, tokyo=1
    ),
    "play special-orders p2": lambda: last_turn(
        seat("medic", "cairo", *BUT_CAIRO, "special-orders"), seat("scientist", "khartoum", "cairo"), actions=3
    ),
}


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize("key_move", WINS)
def test_a_win_that_needs_a_new_role_or_event_is_found(key_move, level):
    game = played_out(WINS[key_move](), vallum.bot(level))
    assert game.outcome.won
    assert key_move in moves_of(game)


def seven_outbreaks(first, deck, **fields):
    """The next turn cures the last disease, but Santiago's card would lose the game before that."""
    fields = {
        "cubes": {"santiago": {"yellow": 3}},
        "eradicated": ["blue", "red"],
        "unseen": ["lagos", "osaka"],
        **fields,
    }
    return last_turn(first, seat("medic", "cairo", *BLACK), actions=0, outbreaks=7, infection_deck=deck, **fields)


def test_a_travel_ban_keeps_the_second_card_away():
    game = seven_outbreaks(seat("scientist", "tokyo", "commercial-travel-ban"), [["paris"], ["santiago"]])
    assert played_out(game, vallum.bot("expert")).outcome.won


def test_a_sample_is_handed_back_when_the_supply_is_empty():
    cities = ["lima", "bogota", "miami", "lagos", "kinshasa", "khartoum", "johannesburg"]
    cubes, first = {city: {"yellow": 3} for city in cities}, seat("field-operative", "tokyo", samples={"yellow": 3})
    game = played_out(seven_outbreaks(first, [["paris"], ["santiago"]], cubes=cubes), vallum.bot("expert"))
    assert game.outcome.won
    assert "release yellow" in moves_of(game)


def test_the_epidemiologist_still_weighs_taking_a_card_after_the_last_action():
    seats = [seat("epidemiologist", "cairo", *BLACK[:4]), seat("medic", "cairo", "delhi")]
    game = puzzles.pandemic(seats, on_the_brink=True, actions=0, difficulty="standard")
    lines = Planner.shipped(NAME).think(game.state, sure_of_chance(EXPERT, 8), 0, lines=8).lines
    assert {str(game.move_of(line.moves[0][0])) for line in lines} == {"obtain delhi p2", "end"}


def test_a_role_that_its_player_keeps_is_not_changed():
    game = WINS["play new-assignment p1 scientist"]()
    free, kept = (Planner.shipped(NAME).think(game.state, EXPERT, 0, Constraints(fixed_pawns=each)) for each in (0, 1))
    assert str(game.move_of(free.move)) == "play new-assignment p1 scientist"
    assert not str(game.move_of(kept.move)).startswith("play new-assignment p1")


def test_every_new_move_is_used_in_whole_games():
    roles = ["archivist", "epidemiologist", "field-operative", "troubleshooter", "containment-specialist"]
    events = [rules_of(NAME).words.event[event] for event in NewEvent]
    wanted = {"recover", "obtain", "sample", "cure samples", "remove", *(f"play {event}" for event in events)}
    for seed in range(40):
        options = {"roles": roles[: 3 + seed % 3], "events": events, "mutation": seed % 2 == 0, "seed": seed}
        game = matches.new_game("pandemic", virulent_strain=True, difficulty="standard", **options)
        wanted -= set(map(family, moves_of(played_out(game, vallum.bot("expert")))))
        if not wanted:
            break
    assert not wanted


def test_the_troubleshooter_uses_the_cards_seen_and_no_others():
    game = matches.new_game("pandemic", roles=["troubleshooter", "medic"], first="p1", mutation=True, seed=3)
    seen = [step.notation.removeprefix("reveal ") for step in game.history if step.notation.startswith("reveal")]
    cached = FeatureCache()
    observe(game.state, cached, Inputs())
    odds = {name: cached.threats.odds[city, When.NOW] for city, name in game.rules.words.city.names.items()}
    discards = game.position()["infection_discard"]
    assert {city for city, chance in odds.items() if chance and city not in discards} == set(seen)
    assert len(seen) == 2
    twins = [game, *(matches.from_position(game.position(), seed=seed) for seed in range(3))]
    assert len({Planner(NAME).think(twin.state, EXPERT, 0, lines=3) for twin in twins}) == 1


def redealt(game, seen, seed):
    """Each hidden card changes places with a City card of the deck, or with an Event that nobody has seen."""
    twin, known, rng = game.copy(seed=seed), known_cards(game, seen), random.Random(seed)
    state = twin.state
    for place in range(state.seats):
        for card in () if has(seen, place) else members(state.hands[place] & ~known[place]):
            twin.rules.return_to_pool(state, bit(card))
            events = state.unseen_events if state.hidden_events else 0
            other = rng.choice(members(state.unseen & ALL_CITIES | events))
            take_from_pool(state, other)
            state.hands[place] ^= bit(card) ^ bit(other)
    twin.list_moves()
    return twin


def test_hints_are_the_same_whatever_is_hidden():
    roles = ["epidemiologist", "archivist", "field-operative", "researcher", "troubleshooter"]
    game = with_every_window(matches.new_game("pandemic", roles=roles, mutation=True, virulent_strain=True, seed=2))
    differing = 0
    for number in range(30):
        seen = bit(game.state.active)
        twin = redealt(game, seen, number)
        assert advice(Quick(), twin, seen) == advice(Quick(), game, seen)
        differing += twin.position() != game.position()
        game.play(vallum.bot("casual").choose(game))
    assert differing > 20


@pytest.mark.parametrize(
    ("first", "colour", "fields", "missing"),
    [
        (seat("field-operative", "cairo", *BLACK[:3], samples={"black": 3}), 2, {}, 0),
        (seat("field-operative", "cairo", *BLACK[:3], samples={"black": 2}), 2, {}, 1),
        (seat("field-operative", "cairo", *BLACK[:4]), 2, {}, 1),
        (
            seat("medic", "cairo", *BLACK),
            2,
            {"virulent_strain": True, "epidemics": 1, "strain": "black"}
            | {"strain_cards": ["complex-molecular-structure"]},
            1,
        ),
        (seat("medic", "cairo", "lima", "paris", "essen", "tokyo", "osaka"), PURPLE, {}, 0),
        (seat("medic", "cairo", "miami", "paris", "essen", "tokyo", "osaka", "lagos"), PURPLE, {}, 1),
    ],
)
def test_the_network_is_told_what_a_cure_still_needs(first, colour, fields, missing):
    game = last_turn(first, mutation=True, cubes={"lima": {"purple": 1}}, **fields)
    assert cards_missing(game.state, 0, colour) == missing


def test_the_odds_that_the_network_sees_know_when_a_travel_ban_ends():
    deck = [["lima"], ["paris"], ["essen"], ["milan"], ["tokyo"], ["osaka"], ["seoul"]]
    seats = [seat("medic", "cairo", "commercial-travel-ban"), seat("scientist")]
    game, threats = puzzles.pandemic(seats, on_the_brink=True, piles=[], infection_deck=deck), Threats()

    def turned_at():
        weigh_threats(game.state, threats)
        cities = [game.rules.words.city.read(city) for (city,) in deck]
        return [next((when for when in When if threats.odds[city, when]), None) for city in cities]

    assert turned_at() == [When.NOW] * 2 + [When.NEXT] * 2 + [When.LATER] * 3
    game.play("play commercial-travel-ban")
    assert turned_at() == [When.NOW, When.NEXT] + [When.LATER] * 4 + [None]


def test_no_feature_runs_over_into_the_slots_of_another():
    """A thing would then have one twice, or one that belongs to another kind of thing."""
    names, kinds, cached, inputs = features_of(NAME), defaultdict(set), FeatureCache(), Inputs()
    for game, _ in islice(varied_moments(NAME, each=2), 0, None, 2):
        observe(game.state, cached, inputs)
        start = 0
        for thing in range(inputs.things):
            features = [names[inputs.features[index]] for index in range(start, inputs.ends[thing])]
            assert len(set(features)) == len(features)
            for name in features:
                kinds[name.partition("[")[0]].add(inputs.kinds[thing])
            start = inputs.ends[thing]
    assert {"Spot.PURPLE", "Sickness.STRAIN", "NewRoles.SEAT", "Teammate.KEY"} <= kinds.keys()
    assert all(len(each) == 1 for each in kinds.values())


def test_training_starts_from_pandemics_network(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "weights-1-pandemic.npz"
    run = TrainingRun(NAME, tmp_path / "mine.npz", games=1, seed=1, start=sample)
    run.save()
    ours, theirs, names = (
        load_weights(NAME, run.out)["weights"],
        load_weights("pandemic", sample)["weights"],
        features_of(NAME),
    )
    assert names[: len(features_of("pandemic"))] == features_of("pandemic")
    assert set(network_of(NAME).likenesses) <= set(names)
    four, five, fresh = map(names.index, ["Whole.SEATS[4]", "Whole.SEATS[5]", "Spot.CLOSED[0]"])
    assert (ours[four] == theirs[four]).all()
    assert (ours[five] == theirs[four]).all()
    assert abs(ours[fresh]).max() < 0.05


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pandemic", {"epidemics": 1, "events": []}),
        ("pandemic", {"hand_limit": 5, "strict_events": True, "events": ["airlift", "resilient-population"]}),
        ("pandemic", {"hand_limit": 9, "difficulty": "introductory"}),
        ("pandemic", {"on_the_brink": True, "epidemics": 2, "hand_limit": 9, "events": ["special-orders"]}),
        ("fall-of-rome", {"revolts": 2, "events": []}),
        ("fall-of-rome", {"hand_limit": 9, "difficulty": "introductory"}),
    ],
)
def test_the_bots_win_under_house_rules(name, options):
    games = (matches.new_game(name, players=2 + seed % 3, seed=seed, **options) for seed in range(12))
    wins = (game for game in games if played_out(game, vallum.bot("expert")).outcome.won)
    assert len(list(islice(wins, 2))) == 2


def test_a_chance_under_house_rules_comes_with_a_warning():
    bot = vallum.bot("casual")
    assert 0 < bot.win_chance(vallum.new_game("pandemic", difficulty="legendary", seed=1)) < 1  # any warning fails
    with pytest.warns(vallum.UntrainedWarning, match="not trained on these house rules") as caught:
        assert 0 < bot.win_chance(vallum.new_game("pandemic", hand_limit=9, seed=1)) < 1
    assert caught[0].filename == __file__
