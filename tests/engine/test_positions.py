import copy
import json

import pytest
from explorer import GAMES
from hypothesis import given
from hypothesis import strategies as st

import vallum

MEDIC, PLANNER = {"role": "medic"}, {"role": "contingency-planner"}
CONSUL, VESTALIS, CLASSIS = {"role": "consul"}, {"role": "vestalis"}, {"role": "praefectus-classis"}
PANDEMIC = {"game": "pandemic", "seats": [MEDIC, PLANNER]}
ROME = {"game": "fall-of-rome", "seats": [CONSUL, VESTALIS], "cubes": {"tingi": {"black": 1}}}
SOLITAIRE = ROME | {"seats": [CONSUL, VESTALIS, CLASSIS], "treasury": []}
DICE = {"game": "rome-must-fall"}
BLUE = ["atlanta", "chicago", "essen", "london", "madrid", "milan", "montreal", "new-york", "paris"]


def nested(depth):
    return [nested(depth - 1)] if depth else []


IMPOSSIBLE = [
    ([], "a position is a JSON object"),
    ("{", "not valid JSON at line 1, column 2"),
    ("[" * 100_000, "nested too deeply"),
    (" " * 2**21, "too large"),
    ({}, "game: this field is missing"),
    ({"game": "pandemic"}, "seats: this field is missing"),
    (PANDEMIC | {"version": 2}, "version: this Vallum reads positions of version 1, not 2"),
    (PANDEMIC | {"outbrakes": 1}, "unknown field 'outbrakes'; did you mean 'outbreaks'?"),
    (PANDEMIC | {"Seats": []}, "'seats' is given twice"),
    (PANDEMIC | {"discard": nested(50)}, "nested too deeply"),
    (PANDEMIC | {"discard": ["paris"] * 100_000}, "too large"),
    (PANDEMIC | {"seats": [MEDIC]}, "seats: Pandemic has 2 to 4 seats, not 1"),
    (PANDEMIC | {"seats": [MEDIC, MEDIC]}, "seats.1.role: two seats are the medic"),
    (PANDEMIC | {"seats": [MEDIC | {"city": "pariss"}, PLANNER]}, "seats.0.city: 'pariss' is not a known city; did"),
    (PANDEMIC | {"seats": [MEDIC | {"stored": "airlift"}, PLANNER]}, "seats.0.stored: only the Contingency Planner"),
    (PANDEMIC | {"seats": [MEDIC | {"hand": ["lima"]}, PLANNER], "discard": ["lima"]}, "lima is also in seats.0.hand"),
    (PANDEMIC | {"active": "p3"}, "active: there is no seat p3"),
    (PANDEMIC | {"actions": 5}, "actions: must be a whole number from 0 to 4, not 5"),
    (PANDEMIC | {"actions": True}, "actions: must be a whole number"),
    (PANDEMIC | {"cubes": {"paris": {"blue": 4}}}, "cubes.paris.blue: must be a whole number from 0 to 3, not 4"),
    (PANDEMIC | {"cubes": {"paris": {}, "Paris": {}}}, "cubes: 'paris' is given twice"),
    (
        PANDEMIC | {"cubes": {city: {"blue": 3} for city in BLUE}},
        "27 blue cubes are on the board, but there are only 24",
    ),
    (PANDEMIC | {"stations": BLUE[:7]}, "stations: 7 are on the board, but there are only 6"),
    (PANDEMIC | {"discard": ["lima", "Lima"]}, "discard: 'lima' is listed twice"),
    (PANDEMIC | {"outbreaks": 8}, "outbreaks: must be a whole number from 0 to 7"),
    (PANDEMIC | {"cured": ["blue", "yellow", "black", "red"]}, "already won"),
    (PANDEMIC | {"cured": ["blue"]}, "eradicated: must be exactly the cured colours that have no cubes (blue)"),
    (PANDEMIC | {"eradicated": ["red"]}, "eradicated: must be exactly"),
    (PANDEMIC | {"cured": ["blue"], "cubes": {"atlanta": {"blue": 1}}}, "seats.0.city: the Medic would have cleared"),
    (PANDEMIC | {"piles": [{"cards": 60}]}, "piles: they hold 60 cards, but only 53 are unseen"),
    (PANDEMIC | {"piles": [{"cards": 0, "epidemic": True}]}, "piles.0: a pile of no cards"),
    (PANDEMIC | {"piles": [{"cards": 1}] * 20}, "the limit is 16 piles"),
    (PANDEMIC | {"epidemics": 7, "piles": [{"cards": 5, "epidemic": True}]}, "8 epidemic cards in all"),
    (PANDEMIC | {"infection_deck": [["lima"]], "infection_discard": ["lima"]}, "infection_deck.0: lima is also in"),
    (PANDEMIC | {"infection_discard": ["airlift"]}, "infection_discard: 'airlift' is not a known city"),
    (ROME | {"cubes": {}}, "already won"),
    (ROME | {"allies": ["black"]}, "already won"),
    (ROME | {"decline": 8}, "decline: must be a whole number from 0 to 7"),
    (ROME | {"legions": {"roma": 9, "tingi": 8}}, "legions: 17 are on the board, but there are only 16"),
    (ROME | {"legions": {"roma": 1}, "caput_mundi": True}, "legions.roma: Caput Mundi"),
    (ROME | {"hidden_events": 2, "unseen_events": ["carpe-diem"]}, "hidden_events: only 1 Events are unseen"),
    (ROME | {"top": "tingi/black", "discard": ["tingi/black"]}, "top: tingi/black is also in discard"),
    (ROME | {"top": "revolt", "revolts": 7}, "8 revolt cards in all"),
    (ROME | {"discard": ["tingi/white"]}, "'tingi/white' is not a known card"),
    (ROME | {"treasury": []}, "has 3 seats, not 2"),
    (SOLITAIRE | {"seats": [CONSUL, VESTALIS, {"role": "mercator"}]}, "solitaire has no Mercator"),
    (SOLITAIRE | {"seats": [CONSUL, VESTALIS, CLASSIS | {"hand": ["roma/blue"]}]}, "seats.2.hand: in solitaire"),
    (SOLITAIRE | {"top": "do-ut-des"}, "solitaire has no do-ut-des"),
    (SOLITAIRE | {"treasury": ["carpe-diem"]}, "treasury: 'carpe-diem' is not a known city card"),
    (DICE | {"turn": 13}, "turn: must be a whole number from 1 to 12"),
    (DICE | {"fires": 4}, "fires: must be a whole number from 0 to 3"),
    (DICE | {"lost": {"franks": 6}}, "lost.franks: must be from 0 to 5"),
    (DICE | {"outcome": "survived"}, "already over"),
    (DICE | {"step": "adjust"}, "dice: there cannot be 0 at this step"),
    (DICE | {"dice": {"red": [1]}}, "colours do not fit red_dice"),
    (DICE | {"resolved": 2}, "resolved: does not fit the step 'roll'"),
    (DICE | {"step": "glory", "dice": {"white": [1] * 6}, "sixes_spent": 1}, "more than the sixes showing"),
    (DICE | {"sheet": {"trackers": []}}, "sheet: trackers: vandals, visigoths"),
]


@pytest.mark.parametrize(("position", "words"), IMPOSSIBLE, ids=[words for _, words in IMPOSSIBLE])
def test_an_impossible_position_is_refused_with_its_place_and_cause(position, words):
    with pytest.raises(vallum.PositionError) as refusal:
        vallum.from_position(position)
    assert words in str(refusal.value)


def test_a_position_may_be_typed_loosely():
    loose = """\ufeff{"Game": "Pandemic", "Difficulty": "HEROIC", // two players
      "SEATS": [{"Role": "Medic", "City": "São Paulo", "stored": None}, {"role": "Contingency Planner"},],
      "Infection Discard": ["St. Petersburg"], "cubes": {"Bogotá": {"Yellow": "2", "red": 0}}, "quiet-night": FALSE}"""
    clean = PANDEMIC | {"seats": [MEDIC | {"city": "sao-paulo"}, PLANNER], "infection_discard": ["st-petersburg"]}
    clean |= {"cubes": {"bogota": {"yellow": 2}}, "difficulty": "heroic"}
    assert vallum.from_position(loose).position() == vallum.from_position(clean).position()


def test_cards_named_nowhere_are_unseen_unless_unseen_is_given():
    assert len(vallum.from_position(PANDEMIC).position()["unseen"]) == 53
    position = vallum.from_position(PANDEMIC | {"unseen": ["lima"]}).position()
    assert (position["unseen"], position["piles"]) == (["lima"], [{"cards": 1, "epidemic": False}])


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(min(len(value), 3)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


NAMES = st.sampled_from(["roma", "paris", "blue", "p2", "revolt", "airlift", "carpe-diem", "hold", "attack", "reroll"])
ATOMS = st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats() | st.text(max_size=5) | NAMES
VALUES = ATOMS | st.lists(ATOMS, max_size=3) | st.dictionaries(NAMES, ATOMS, max_size=2)


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_a_damaged_position_is_refused_or_plays_to_its_end(name, data):
    game, bot = vallum.new_game(name, seed=2), vallum.bot("random")
    while game.position()["step"] == "place":
        game.play(bot.choose(game))
    position = parent = copy.deepcopy(game.position())
    *path, last = data.draw(st.sampled_from(list(places(position))[1:]))
    for key in path:
        parent = parent[key]
    parent[last] = data.draw(VALUES)
    try:
        game = vallum.from_position(position, seed=0)
    except vallum.PositionError:
        return
    while not game.outcome:
        game.play(bot.choose(game))
    assert json.loads(json.dumps(game.position()))["outcome"] == game.outcome.reason
