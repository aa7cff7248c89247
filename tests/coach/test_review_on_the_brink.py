"""The review's reasons and the hints' clauses for On the Brink's own moves. None of this needs its search."""

import matches
import pytest

from coach.test_review_reasons import reason, with_better_line, words_of
from vallum.bots.planner import Line
from vallum.coach.plans import rehearse
from vallum.coach.remarks import intent, spoken, summary

BLUE = ["paris", "milan", "essen", "london", "madrid"]
HELD = {"virulent_strain": True, "epidemics": 1, "strain": "blue", "strain_cards": ["government-interference"]}


def game_of(role, hand=(), samples=None, **fields):
    seats = [
        {"role": role, "city": "atlanta", "hand": list(hand), "samples": samples or {}},
        {"role": "researcher", "city": "lima", "hand": []},
        {"role": "dispatcher", "city": "tokyo", "hand": []},
    ]
    position = {"game": "pandemic", "on_the_brink": True, "difficulty": "standard", "actions": 1, "seats": seats}
    return matches.from_position(position | {"cubes": {"atlanta": {"blue": 1}}} | fields, seed=1)


@pytest.mark.parametrize(
    ("start", "played", "better", "said"),
    [
        ({"role": "field-operative"}, "treat blue", "sample blue", "takes no sample of blue"),
        (
            {"role": "field-operative", "hand": BLUE[:4], "samples": {"blue": 2}},
            "direct paris",
            "treat blue",
            "leaves the best hand 2 cards short of the blue cure, rather than 1",  # two samples save nothing
        ),
        (
            {"role": "field-operative", "hand": BLUE, "samples": {"blue": 3}},
            "cure blue",
            "cure blue samples, pay paris, pay milan, pay essen",
            "pays for the blue cure with cards alone",
        ),
        (
            {"role": "field-operative", "samples": {"red": 1}},
            "release red, treat blue",
            "treat blue",
            "puts back a sample of red",
        ),
        (
            {"role": "medic", "hand": ["new-assignment"]},
            "play new-assignment p2 archivist, treat blue",
            "play new-assignment p3 scientist, treat blue",
            "makes p2 the Archivist, rather than making p3 the Scientist",
        ),
        (
            {"role": "medic", "hand": ["special-orders"]},
            "play special-orders p2, treat blue",
            "play special-orders p3, treat blue",
            "gives Special Orders to p2 rather than p3",
        ),
        (
            {"role": "medic", "hand": [*BLUE[:4], "cairo"], "mutation": True, "cubes": {"cairo": {"purple": 1}}},
            "drive miami",
            "cure purple",
            "passes up the purple cure",
        ),
        (
            {"role": "medic", "cubes": {"chicago": {"blue": 1}}, **HELD},
            "drive chicago",
            "drive miami",
            "leaves p1 in Chicago, where Government Interference will hold the pawn until blue is treated",
        ),
    ],
)
def test_a_reason_names_what_was_wrong(start, played, better, said):
    game = game_of(**start)
    for move in (*played.split(", "), "end"):
        game.play(move)
    assert said in reason(with_better_line(game, 1, *better.split(", "), "end"))


def plan_of(game, *moves):
    return rehearse(game, Line(tuple((game.rules.notation.read(move),) for move in moves), (), 0.5))


@pytest.mark.parametrize(
    ("start", "move", "said"),
    [
        ({"role": "field-operative"}, "sample blue", "taking a sample of blue"),
        ({"role": "field-operative", "samples": {"red": 1}}, "release red", "putting back a sample of red"),
        ({"role": "archivist", "discard": ["atlanta"]}, "recover atlanta", "p1 takes Atlanta back from the discards"),
        (
            {"role": "containment-specialist", "cubes": {"miami": {"yellow": 2}}},
            "drive miami",
            "containing Miami; p1 goes to Miami",
        ),
        (
            {"role": "medic", "hand": ["new-assignment"]},
            "play new-assignment p2 archivist",
            "p1 plays New Assignment; p2 becomes the Archivist",
        ),
    ],
)
def test_a_hint_tells_a_new_move(start, move, said):
    game = game_of(**start)
    assert spoken(words_of(game), summary(game.rules, plan_of(game, move))) == said


def test_a_bot_collects_no_purple_cards():
    game = game_of(
        "medic", ["paris", "cairo", "tokyo"], mutation=True, cubes={"paris": {"purple": 1}, "cairo": {"purple": 1}}
    )
    assert spoken(words_of(game), intent(game.rules, plan_of(game, "drive miami"), 0, [])) == "heading for Miami"
