"""What the page is told of a city that a pawn cannot enter, or not with all its company."""

import matches
import pytest
from explorer import varied_moments

from vallum.tables.model import Settings
from vallum.tables.scene import scene
from vallum.tables.table import Table


def controls_of(game):
    return scene(Table.around(game, [], Settings(), {}))["controls"]


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome"])
def test_whatever_cannot_go_somewhere_has_a_reason_and_nothing_else_has(name):
    checked = 0
    for game, _ in varied_moments(name):
        if game.awaiting != "decision" or not (controls := controls_of(game))["acting"]:
            continue
        assert game.position()["active"] in controls["out_of_reach"]
        for seat, reasons in controls["out_of_reach"].items():
            companies = {}
            for each in controls["journeys"]:
                if each["seat"] == seat:
                    companies.setdefault(each["city"], set()).add((each.get("number"), each.get("band")))
            everybody = set().union(*companies.values())
            assert reasons["elsewhere"]
            for city, found in companies.items():
                assert (city in reasons["cities"]) == (found != everybody), city
                checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    ("fields", "city", "reason"),
    [
        ({}, "genua", "Regina Foederata is in Genua already"),
        ({"legions": {"genua": 1}, "caput_mundi": True}, "roma", "no legion may come to Roma"),
        ({"legions": {"genua": 1}, "caput_mundi": True, "actions": 2}, "carthago", "the way leads through Roma"),
        ({"cubes": {"genua": {"white": 1}, "narbo": {"white": 3}}}, "narbo", "a fourth cube of one colour in Narbo"),
        ({"cubes": {"genua": {"white": 1}}}, "lutetia", "barbarians follow only one step at a time"),
        ({}, "sinope", "too far to march in 4 actions; that costs a City card in one of the colours of Sinope"),
        ({"actions": 1}, "lutetia", "too far to march in 1 action"),
        ({"actions": 0}, "roma", "no actions are left"),
    ],
)
def test_each_cause_is_named(fields, city, reason):
    seats = [{"role": "regina-foederata", "city": "genua"}, {"role": "mercator"}]
    position = {"game": "fall-of-rome", "seats": seats, "cubes": {"tingi": {"black": 1}}}
    reasons = controls_of(matches.from_position(position | fields))["out_of_reach"]["p1"]
    assert reason in reasons["cities"].get(city, reasons["elsewhere"])
