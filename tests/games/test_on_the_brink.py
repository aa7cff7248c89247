"""What the worked cases of On the Brink cannot show: its set-up, and the positions and options that it refuses."""

from contextvars import copy_context

import pytest
from english import english_in

import vallum
from vallum.engine.registry import rules_of
from vallum.i18n.catalogue import speak

SEATS = [{"role": "field-operative"}, {"role": "scientist"}]
BRINK = {"game": "pandemic", "on_the_brink": True, "seats": SEATS}
MUTATION = BRINK | {"mutation": True}
STRAIN = BRINK | {"virulent_strain": True, "epidemics": 1, "strain": "blue", "strain_cards": ["unacceptable-loss"]}
USUAL_COLOURS = ["blue", "yellow", "black", "red"]
CITIES = ["paris", "essen", "milan", "london", "madrid", "tokyo", "delhi"]
TURN_ON = "; turn on on_the_brink to allow it$"
NO_MUTATION = "belong to the Mutation challenge"


def first_seat(**fields):
    return {"seats": [SEATS[0] | fields, SEATS[1]]}


def full_cities(colour, count):
    return {"cubes": {city: {colour: 3} for city in CITIES[:count]}}


IMPOSSIBLE = [
    (BRINK | {"cubes": {"paris": {"purple": 1}}}, f"cubes: .*{NO_MUTATION}"),
    (BRINK | first_seat(samples={"purple": 1}), f"seats: .*{NO_MUTATION}"),
    (BRINK | {"cured": ["purple"], "eradicated": ["purple"]}, f"cured: .*{NO_MUTATION}"),
    (BRINK | {"unseen": ["mutation-spreads"]}, f"unseen: .*{NO_MUTATION}"),
    (BRINK | {"infection_deck": [["mutation-1"]]}, f"infection_deck: .*{NO_MUTATION}"),
    (BRINK | {"infection_discard": ["mutation-2"]}, f"infection_discard: .*{NO_MUTATION}"),
    (MUTATION | {"infection_removed": ["mutation-1"]}, "infection_removed: a Mutation card never leaves"),
    (MUTATION | {"infection_deck": [["mutation-1"]], "infection_discard": ["mutation-1"]}, "mutation-1 is also"),
    (MUTATION | {"discard": ["mutation-spreads"]}, "discard.*'mutation-spreads' is not a"),
    (MUTATION | first_seat(hand=["mutation-spreads"]), "seats.0.hand.*'mutation-spreads' is not a"),
    (MUTATION | full_cities("purple", 5), "cubes: .*15 purple.* 12"),
    (MUTATION | full_cities("purple", 4) | first_seat(samples={"purple": 1}), "cubes: .*12 purple.* 11"),
    (MUTATION | first_seat(samples={"purple": 13}), "samples: that is 13 purple samples, but there are only 12"),
    (MUTATION | {"cured": USUAL_COLOURS, "eradicated": USUAL_COLOURS}, "cured: .*already won"),
    (BRINK | {"unseen": ["paris", "airlift"]}, "unseen: .*Airlift"),
    (BRINK | {"hidden_events": 2, "unseen_events": ["airlift"]}, "hidden_events: at most 1 "),
    (BRINK | {"events": ["airlift"], "unseen_events": ["forecast"]}, "unseen_events: .* were chosen"),
    (BRINK | first_seat(role="medic", samples={"blue": 1}), "seats.0.samples: only the Field Operative"),
    (BRINK | {"actions": 9}, "actions: .*0 to 8"),
    (BRINK | {"epidemics": 8}, "epidemics: .*0 to 7"),
    (BRINK | {"seats": SEATS * 3}, "seats: .*5"),
    (BRINK | {"travel_ban": "p3"}, "travel_ban: .*p3"),
    (BRINK | {"travel_ban": "p1", "discard": ["commercial-travel-ban"]}, "discard: commercial-travel-ban is also"),
    (BRINK | {"travel_ban": "p1", "events": []}, "events: .*Commercial Travel Ban"),
    (BRINK | {"special_orders": "p1"}, "special_orders: .*another pawn"),
    (BRINK | {"just_cured": "blue"}, "just_cured: it must be a cured disease"),
    (BRINK | {"epidemics": 1, "strain": "blue"}, "strain: that belongs to the Virulent Strain"),
    (BRINK | {"epidemics": 1, "strain_cards": ["rate-effect"]}, "strain_cards: that belongs to the Virulent Strain"),
    (STRAIN | {"strain": None}, "strain: name the strain's colour if an Epidemic has been resolved"),
    (
        STRAIN | {"epidemics": 0, "strain_cards": []},
        "strain: name the strain's colour if an Epidemic has been resolved",
    ),
    (STRAIN | {"strain": "purple", "mutation": True}, "strain: 'purple' is not a"),
    (STRAIN | {"epidemics": 2}, "strain_cards: name one card .* for each Epidemic so far, which makes 2"),
    (STRAIN | {"strain_cubes_lost": 5}, "strain_cubes_lost: .*0 to 4"),
    (STRAIN | {"strain_cubes_lost": 1, "strain_cards": ["rate-effect"]}, "only Unacceptable Loss"),
    (STRAIN | {"strain_cubes_lost": 4} | full_cities("blue", 7), "cubes: .*21 blue.* 20"),
    ({"game": "pandemic", "seats": SEATS}, f"seats.0.role: 'field-operative'.*{TURN_ON}"),
]
REFUSED_OPTIONS = [
    ({"on_the_brink": True, "players": 6}, "players: .*2 to 5"),
    ({"mutation": True, "players": 1}, "players: .*2 to 5"),
    ({"on_the_brink": True, "roles": ["archivist", "archivist"]}, "roles: archivist is given twice"),
    ({"on_the_brink": True, "roles": ["bio-terrorist", "medic"]}, "roles: 'bio-terrorist' is not a"),
    ({"roles": ["archivist", "medic"]}, f"roles: 'archivist'.*{TURN_ON}"),
    ({"players": 5}, f"players: .*2 to 4, not 5{TURN_ON}"),
    ({"players": 6}, "players: .*2 to 4, not 6$"),
    ({"events": ["borrowed-time"]}, f"events: 'borrowed-time'.*{TURN_ON}"),
    ({"mutation": True, "events": ["mutation-spreads"]}, "events: 'mutation-spreads' is not a"),
    ({"virulent_strain": True, "epidemics": 8}, "epidemics: .*1 to 7"),
    ({"on_the_brink": True, "epidemics": 6, "difficulty": "legendary"}, "that difficulty has 7 Epidemic cards, not 6"),
    ({"on_the_brink": True, "hand_limit": 10}, "hand_limit: .*5 to 9"),
    ({"on_the_brink": True, "caput_mundi": True}, "caput_mundi: .*no such option"),
]


def check_refusal(act, error, cause):
    def in_japanese():
        speak("ja")
        with pytest.raises(error) as raised:
            act()
        return str(raised.value)

    with pytest.raises(error, match=cause):
        act()
    text = copy_context().run(in_japanese)
    assert not text.isascii()
    assert english_in(text) == [], text


@pytest.mark.parametrize(("position", "cause"), IMPOSSIBLE, ids=[cause for _, cause in IMPOSSIBLE])
def test_an_impossible_position_is_refused_with_its_cause(position, cause):
    check_refusal(lambda: vallum.from_position(position), vallum.PositionError, cause)


@pytest.mark.parametrize(("options", "cause"), REFUSED_OPTIONS, ids=[cause for _, cause in REFUSED_OPTIONS])
def test_an_impossible_option_is_refused_with_its_cause(options, cause):
    check_refusal(lambda: vallum.new_game("pandemic", **options), vallum.OptionError, cause)


@pytest.mark.parametrize("challenge", ["virulent_strain", "mutation"])
def test_a_challenge_implies_the_expansion(challenge):
    from_options = vallum.new_game("pandemic", seed=1, **{challenge: True})
    from_position = vallum.from_position({"game": "pandemic", "seats": SEATS, challenge: True})
    for game in (from_options, from_position):
        position = game.position()
        assert (game.name, position["on_the_brink"], position[challenge]) == ("pandemic", True, True)


@pytest.mark.parametrize(("players", "cards"), [(2, 4), (3, 3), (4, 2), (5, 2)])
def test_two_events_a_player_are_mixed_in_before_the_deal_and_the_mutation_events_after(players, cards):
    game = vallum.new_game("pandemic", mutation=True, players=players, manual=True)
    for city in [*CITIES, "lima", "cairo"]:
        game.play(f"infect {city}")
    chances = game.chances()
    assert chances["deal paris"] == pytest.approx(1 / (48 + 2 * players))
    assert chances["deal airlift"] == pytest.approx(2 * players / 13 / (48 + 2 * players))
    assert len(chances) == 48 + 13
    while game.position()["step"] == "deal":
        game.play(next(iter(game.chances())))
    position = game.position()
    assert [len(seat["hand"]) for seat in position["seats"]] == [cards] * players
    assert sum(pile["cards"] for pile in position["piles"]) == 48 + 2 * players - cards * players + 3 + 4
    assert {"mutation-1", "mutation-2"} < set(position["infection_discard"])


def test_the_troubleshooter_looks_in_the_first_turn_and_nobody_contains_at_set_up():
    game = vallum.new_game(
        "pandemic", on_the_brink=True, roles=["troubleshooter", "containment-specialist"], first="p1", manual=True
    )
    for city in ["atlanta", *CITIES, "lima"]:
        game.play(f"infect {city}")
    while game.position()["step"] == "deal":
        game.play(next(iter(game.chances())))
    for city in ("cairo", "osaka"):
        game.play(f"reveal {city}")
    position = game.position()
    assert (position["step"], position["infection_deck"][:2]) == ("actions", [["cairo"], ["osaka"]])
    assert position["cubes"]["atlanta"] == {"blue": 3}


def test_an_event_in_the_deal_does_not_foretell_one_in_the_draw():
    """With the three Mutation events added, the deck is again as large as it was for the third card from the end."""
    events, drawn = set(rules_of("on-the-brink").words.event.names.values()), []
    for seed in range(400):
        game = vallum.new_game("pandemic", mutation=True, players=5, epidemics=1, first="p1", seed=seed)
        if [step.notation for step in game.history if step.notation.startswith("deal")][-3].split()[1] in events:
            game.play("end")
            drawn.append(next(step for step in game.history if step.notation.startswith("draw")).notation.split()[1])
    assert len(drawn) > 50
    assert 0.03 < sum(card in events for card in drawn) / len(drawn) < 0.3  # about 7.6 of 52 cards
