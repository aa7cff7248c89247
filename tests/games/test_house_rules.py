"""House rules are options of a new game, and so of records, positions and commands."""

import json
from collections import Counter

import pytest

import vallum

GAMES = [("pandemic", {}), ("pandemic", {"on_the_brink": True}), ("fall-of-rome", {}), ("fall-of-rome", {"players": 1})]
EVENTS = {"pandemic": ["airlift", "forecast"], "fall-of-rome": ["carpe-diem", "festina-lente"]}
CRISIS = {"pandemic": "epidemic", "fall-of-rome": "revolt"}


def at_first_turn(name, **options):
    game = vallum.new_game(name, **{"seed": 1, **options})
    while game.position()["step"] != "actions":
        game.play(game.legal_moves()[0])
    return game


def events_in_play(position):
    cards = [*position["unseen"], *(card for seat in position["seats"] for card in seat["hand"])]
    plain = vallum.new_game(position["game"], manual=True, events=[]).position()["unseen"]
    return sorted(set(cards) - set(plain)), position.get("hidden_events", 0)


@pytest.mark.parametrize(("name", "options"), GAMES)
@pytest.mark.parametrize("count", [0, 2])
def test_exactly_the_chosen_events_are_in_the_deck(name, options, count):
    events = EVENTS[name][:count]
    assert events_in_play(at_first_turn(name, events=events, **options).position()) == (events, 0)


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_records_and_positions_carry_them(name, options, tmp_path):
    game = at_first_turn(name, hand_limit=5, events=[], **{f"{CRISIS[name]}s": 2}, **options)
    assert {"hand-limit: 5", "events: none", f"{CRISIS[name]}s: 2"} < set(game.record().splitlines())
    assert "difficulty" not in game.record()
    game.save(tmp_path / "game.txt")
    position = vallum.load(tmp_path / "game.txt").position()
    assert position == game.position() == vallum.from_position(json.dumps(position)).position()
    assert (position["hand_limit"], position["events"]) == (5, [])
    assert [pile[CRISIS[name]] for pile in position["piles"]] == [True, True]


def test_the_printed_rules_are_not_named():
    every_event = ["airlift", "government-grant", "forecast", "one-quiet-night", "resilient-population"]
    stated = vallum.new_game("pandemic", seed=3, hand_limit=7, events=every_event, strict_events=False)
    assert stated.record() == vallum.new_game("pandemic", seed=3).record()
    assert not {"hand_limit", "events", "strict_events"} & {*stated.position()}


def test_a_choice_of_events_keeps_the_order_of_the_other_cards():
    def dealt(**options):
        steps = vallum.new_game("pandemic", players=4, seed=5, **options).history
        return [step.notation for step in steps if step.notation.startswith("deal")]

    usual = dealt()
    cities = [card for card in usual if card in dealt(events=[])]
    assert cities != usual
    assert dealt(events=[])[: len(cities)] == cities


@pytest.mark.parametrize(("role", "limit"), [("medic", 5), ("archivist", 6)])
def test_the_hand_limit(role, limit):
    hand = ["paris", "essen", "milan", "lima", "cairo", "delhi"][:limit]
    seats = [{"role": role, "hand": hand}, {"role": "scientist", "hand": ["atlanta"]}]
    game = vallum.from_position({"game": "pandemic", "on_the_brink": True, "hand_limit": 5, "seats": seats})
    assert "end" in map(str, game.legal_moves())
    game.play("take atlanta p2")
    with pytest.raises(vallum.IllegalMoveError, match=f"come down to {limit} cards"):
        game.play("end")


@pytest.mark.parametrize("strict", [False, True])
def test_strict_events_leave_only_resilient_population_before_intensify(strict):
    seats = [
        {"role": "field-operative", "hand": ["airlift", "resilient-population", "remote-treatment"]},
        {"role": "medic"},
    ]
    seats[0]["samples"] = {"red": 1}
    position = {"game": "pandemic", "on_the_brink": True, "strict_events": strict, "seats": seats}
    game = vallum.from_position(position | {"piles": [{"cards": 9, "epidemic": True}]}, manual=True)
    for step in ("end", "draw epidemic", "draw lima", "bottom cairo"):
        game.play(step)
    kinds = {" ".join(str(move).split()[:2]) for move in game.legal_moves()}
    others = {"play airlift", "play remote-treatment", "release red"}
    assert kinds == {"continue", "play resilient-population"} | (set() if strict else others)
    game.play("continue")
    assert others < {" ".join(str(move).split()[:2]) for move in game.legal_moves()}


def test_legendary_has_seven_epidemics_and_the_last_leaves_the_rate_at_four():
    piles = vallum.new_game("pandemic", difficulty="legendary", seed=1).position()["piles"]
    assert [pile["epidemic"] for pile in piles] == [True] * 7
    seats = [{"role": "medic"}, {"role": "scientist"}]
    position = {"game": "pandemic", "seats": seats, "epidemics": 6, "piles": [{"cards": 5, "epidemic": True}]}
    game = vallum.from_position(position, manual=True)
    caused = [each for step in ("end", "draw epidemic", "draw lima") for each in game.play(step)]
    assert (caused[-1].kind, dict(caused[-1].args)) == ("crisis-began", {"total": 7, "rate": 4})


@pytest.mark.parametrize(
    ("name", "options", "late"),
    [
        ("pandemic", {"mutation": True, "events": []}, "mutation"),
        ("fall-of-rome", {"players": 1, "events": ["carpe-diem", "festina-lente", "vae-victis"]}, "none"),
    ],
)
def test_cards_mixed_in_after_the_deal_lie_anywhere(name, options, late):
    """Were they left in the order of the deal, half of these games would draw one first."""
    firsts = Counter()
    for seed in range(200):
        game = at_first_turn(name, seed=seed, **{f"{CRISIS[name]}s": 1}, **options)
        game.play("end")
        card = next(step.notation for step in game.history if step.notation.startswith("draw")).split()[1]
        firsts[card.startswith(late) or card in options["events"]] += 1
    assert 3 <= firsts[True] <= 27  # 200 * 3/44 is 14, give or take 4


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("pandemic", {"epidemics": 8}, "epidemics: must be .* 1 to 7"),
        ("pandemic", {"epidemics": 3, "difficulty": "heroic"}, "that difficulty has 6 Epidemic cards, not 3"),
        ("pandemic", {"hand_limit": 4}, "hand_limit: must be .* 5 to 9"),
        ("pandemic", {"events": ["borrowed-time"]}, "'borrowed-time' is not a known event"),
        ("pandemic", {"events": ["Airlift", "airlift"]}, "twice"),
        ("pandemic", {"events": "airlift"}, "events: expected a list"),
        ("pandemic", {"revolts": 3}, "pandemic has no such option"),
        ("pandemic", {"players": 5}, "2 to 4"),
        ("fall-of-rome", {"strict_events": True}, "no such option"),
        ("fall-of-rome", {"mutation": True}, "no such option"),
        ("fall-of-rome", {"players": 1, "events": ["do-ut-des"]}, "solitaire has no do-ut-des"),
    ],
)
def test_an_impossible_choice_is_refused_with_its_cause(name, options, cause):
    with pytest.raises(vallum.OptionError, match=cause):
        vallum.new_game(name, **options)
