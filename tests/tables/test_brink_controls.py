"""What the page is sent of On the Brink."""

import matches
from explorer import varied_moments

from vallum.engine.registry import rules_of
from vallum.tables.model import Settings
from vallum.tables.presenting.setups import setups
from vallum.tables.scene import scene
from vallum.tables.table import Table


def scene_of(game):
    return scene(Table.around(game, [], Settings(), {}))


def game_at(role, hand=(), **fields):
    seats = [{"role": role, "hand": list(hand)}, {"role": "scientist", "city": "lima"}]
    return matches.from_position({"game": "pandemic", "on_the_brink": True, "seats": seats, **fields}, seed=1)


def walks(game):
    return {each["city"]: each["moves"] for each in scene_of(game)["controls"]["journeys"] if "spends" not in each}


def test_the_controls_offer_every_legal_move_and_every_journey_can_be_made():
    longer = 0
    for game, _ in varied_moments("on-the-brink", each=1):
        if game.awaiting != "decision":
            continue
        controls = scene_of(game)["controls"]
        offers = [*controls["buttons"], *controls["events"].values()]
        assert all(bool(offer["options"]) != bool(offer["why"]) for offer in offers)
        options = [each for offer in offers for each in offer["options"]]
        options += [*controls["journeys"], *controls["asked"], *controls["ends"]]
        offered = {each["moves"][0] for each in options} | ({"continue"} if controls["window"] else set())
        assert offered == set(map(str, game.legal_moves()))
        for journey in [each for each in controls["journeys"] if len(each["moves"]) > 1][::7]:
            after, longer = game.copy(), longer + 1
            for move in journey["moves"]:
                after.play(move)
    assert longer > 100


def test_of_two_walks_the_specialist_takes_the_one_that_clears_a_cube():
    for city in ("chicago", "miami"):
        game = game_at("containment-specialist", cubes={city: {"blue": 2}})
        assert walks(game)["mexico-city"] == [f"drive {city}", "drive mexico-city"]


def test_no_walk_leads_through_government_interference_and_the_page_says_why():
    strain = {"virulent_strain": True, "epidemics": 1, "strain": "blue", "strain_cards": ["government-interference"]}
    game = game_at("generalist", cubes={"chicago": {"blue": 1}}, actions=2, **strain)
    assert "san-francisco" not in walks(game)
    assert walks(game)["montreal"] == ["drive washington", "drive montreal"]
    assert (
        "stop the pawn on the way, in Chicago"
        in scene_of(game)["controls"]["out_of_reach"]["p1"]["cities"]["san-francisco"]
    )
    game.play("drive chicago")
    assert not walks(game)
    assert "treat blue here" in scene_of(game)["controls"]["reminder"]


def test_the_troubleshooters_flight_is_free_and_can_begin_a_walk():
    assert walks(game_at("troubleshooter", ["lima"], actions=2))["santiago"] == ["direct lima", "drive santiago"]


def test_the_log_calls_a_seat_by_the_role_that_it_had_at_the_time():
    game = game_at("generalist", ["new-assignment"])
    for move in ("drive miami", "play new-assignment p1 medic", "drive bogota"):
        game.play(move)
    news = scene_of(game)["news"]
    assert [each["text"].split()[0] for each in news if each["kind"] == "pawn-moved"] == ["Generalist", "Medic"]


def test_the_expansions_switch_has_its_own_words_before_it_is_ticked():
    plain, expanded, *_ = setups(rules_of("pandemic"))
    (before,), (after,) = (
        [each for each in setup["options"] if each["name"] == "on_the_brink"] for setup in (plain, expanded)
    )
    assert before == after
    assert before["label"] == "Expansion: On the Brink"
    assert "purple" in expanded["goal"]
    assert "purple" not in plain["goal"]
