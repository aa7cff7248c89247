"""What programs read instead of parsing text: moves' kinds and arguments, the map, the cards, and saved copies."""

import copy
import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest
from small_sheets import SMALL

import vallum
from vallum.engine.game import match_of

SETTINGS = [
    ("pandemic", {}),
    ("pandemic", {"mutation": True, "virulent_strain": True, "hand_limit": 6}),
    ("fall-of-rome", {"players": 1}),
    ("rome-must-fall", {"sheet": SMALL}),
]
each_setting = pytest.mark.parametrize(("name", "options"), SETTINGS)


def played(name, options, steps, **more):
    game, rng = vallum.new_game(name, seed=11, **options, **more), random.Random(1)
    for _ in range(steps):
        game.play(rng.choice(game.legal_moves() or list(game.chances())))
    return game


@pytest.mark.parametrize(
    ("name", "notation", "kind", "args"),
    [
        ("pandemic", "drive paris", "drive", {"city": "paris", "seat": None}),
        ("pandemic", "drive paris p2", "drive", {"city": "paris", "seat": "p2"}),
        ("pandemic", "play airlift p1 lima", "play", {"event": "airlift", "seat": "p1", "city": "lima"}),
        ("pandemic", "infect lima", "infect", {"card": "lima"}),
        (
            "fall-of-rome",
            "march roma 1 black white",
            "march",
            {"city": "roma", "count": 1, "barbarians": ("black", "white")},
        ),
        ("fall-of-rome", "sail roma 0", "sail", {"city": "roma", "count": 0, "barbarians": ()}),
        ("fall-of-rome", "enlist blue 2 free", "enlist", {"colour": "blue", "count": 2, "free": True}),
        ("fall-of-rome", "play carpe-diem", "play", {"event": "carpe-diem", "corrupt": False}),
        ("fall-of-rome", "give roma/blue treasury", "give", {"card": "roma/blue", "seat": "treasury"}),
        ("fall-of-rome", "end 3", "end", {"count": 3}),
        ("rome-must-fall", "assign huns 4", "assign", {"tracker": "huns", "value": 4}),
        ("rome-must-fall", "glory erase franks", "glory", {"reward": "erase", "tracker": "franks"}),
    ],
)
def test_a_move_has_a_kind_and_named_arguments(name, notation, kind, args):
    rules = match_of(vallum.new_game(name, manual=True)).rules
    assert rules.notation.describe(rules.notation.read(notation)) == (kind, args)


@each_setting
def test_the_kind_and_arguments_spell_the_notation(name, options):
    def spelled(move):
        words = [key if value is True else value for key, value in move.args.items() if value not in (None, ())]
        words = [" ".join(word) if isinstance(word, tuple) else str(word) for word in words if word is not False]
        return " ".join([move.kind, *words])

    game = played(name, options, 12)
    assert [*map(spelled, game.legal_moves())] == [*map(str, game.legal_moves())]
    assert [*map(spelled, game.history)] == [step.notation for step in game.history]
    with pytest.raises(TypeError):
        game.legal_moves()[0].args["city"] = "paris"


@pytest.mark.parametrize(("name", "travel", "cities"), [("pandemic", "drive", 48), ("fall-of-rome", "march", 31)])
def test_the_map_is_the_one_that_pawns_move_on(name, travel, cities):
    board, roles = vallum.new_game(name).map, {"drive": ["medic", "scientist"], "march": ["consul", "mercator"]}[travel]
    assert len(board.cities) == cities
    for city in board.cities.values():
        position = {"game": name, "seats": [{"role": role, "city": city.id} for role in roles]}
        moves = vallum.from_position(position | {"cubes": {city.id: {city.colours[0]: 1}}}).legal_moves()
        assert {move.args["city"] for move in moves if move.kind == travel} == {*city.neighbours}
    for start, row in zip(board.cities, board.distances, strict=True):
        distances = dict(zip(board.cities, row, strict=True))
        for end, city in board.cities.items():
            path = board.path(start, end)
            assert (path[0], path[-1], len(path) - 1) == (start, end, distances[end])
            assert all(after in board.cities[before].neighbours for before, after in pairwise(path))
            assert distances[end] == (0 if start == end else 1 + min(map(distances.get, city.neighbours)))


def test_a_city_may_be_typed_in_any_way():
    board = vallum.new_game("pandemic").map
    assert board.distance("ATLANTA", "São Paulo") == 3
    assert board.city("St. Petersburg").colours == ("blue",)
    with pytest.raises(vallum.OptionError, match="did you mean 'paris'"):
        board.distance("atlanta", "parris")
    assert pickle.loads(pickle.dumps(board)) == board


def test_the_cards_and_the_paths():
    pandemic, brink, rome, _ = (vallum.new_game(name, **options) for name, options in SETTINGS)
    usual = {("player", "city"): 48, ("player", "event"): 5, ("player", "crisis"): 1, ("threat", "city"): 48}
    added = {("player", "event"): 13, ("player", "mutation"): 3, ("player", "strain"): 8, ("threat", "mutation"): 2}
    assert Counter((card.deck, card.kind) for card in pandemic.cards) == usual
    assert Counter((card.deck, card.kind) for card in brink.cards) == usual | added
    assert vallum.Card("sao-paulo", "São Paulo", "threat", "city", "sao-paulo", "yellow") in pandemic.cards
    on_paths = {(city, colour) for colour, paths in rome.map.migration_paths.items() for path in paths for city in path}
    assert {(card.city, card.colour) for card in rome.cards if card.deck == "threat"} == on_paths


def test_the_map_of_rome_must_fall_is_its_sheet():
    game = vallum.new_game("rome-must-fall", sheet=SMALL)
    assert (list(game.map.tracks)[:2], game.map.cities, game.cards) == (["huns", "vandals"], {}, ())
    assert game.map.tracks["huns"] == vallum.Track("huns", (2,) * 12, (vallum.Space("", "visigoths+1"),))
    assert [space.icon for space in game.map.tracks["vandals"].spaces] == ["red-cube", "grain-production"]


@each_setting
@pytest.mark.parametrize("manual", [False, True])
def test_a_game_survives_pickling_copying_and_its_record(name, options, manual):
    game = played(name, options, 25 if manual else 12, manual=manual)
    text = game.record()
    windows_file = ("\ufeff" + text.replace("\n", "\r\n")).encode()
    twins = [pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]
    for twin in [*twins, vallum.loads(text, manual=manual), vallum.loads(windows_file, manual=manual)]:
        assert (twin.record(), twin.history, twin.position()) == (text, game.history, game.position())
        assert twin.legal_moves() == game.legal_moves() == pickle.loads(pickle.dumps(game.legal_moves()))
        original = game.copy()
        for each in (twin, original):
            each.undo()
            for _ in range(5):
                each.play((each.legal_moves() or list(each.chances()))[0])
        assert (twin.record(), game.record()) == (original.record(), text)
    move = played(name, options, 3).legal_moves()[-1]
    assert (copy.deepcopy(move).args, pickle.loads(pickle.dumps(move)).kind) == (move.args, move.kind)


def test_loads_takes_a_seed_and_refuses_what_is_no_record(tmp_path):
    assert vallum.loads(vallum.new_game("pandemic", seed=1).record(), seed=2).seed == 2
    for wrong, words in [(tmp_path, "a record is text"), ("game.txt", "not a Vallum record"), ("", "empty")]:
        with pytest.raises(vallum.RecordError, match=words):
            vallum.loads(wrong)


def test_a_pickle_of_another_layout_is_refused(monkeypatch):
    game = vallum.new_game("pandemic")
    saved = pickle.dumps(game)
    monkeypatch.setattr(match_of(game).state.layout, "checksum", 0)
    with pytest.raises(pickle.UnpicklingError, match="another version"):
        pickle.loads(saved)
