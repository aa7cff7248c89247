"""Set-up of the three games, through the public interface."""

import pytest

import vallum

DIFFICULTIES = ["introductory", "standard", "heroic"]
PANDEMIC_ROLES = [
    "quarantine-specialist",
    "medic",
    "scientist",
    "researcher",
    "dispatcher",
    "operations-expert",
    "contingency-planner",
]
ROME_ROLES = [
    "consul",
    "magister-militum",
    "praefectus-classis",
    "praefectus-fabrum",
    "regina-foederata",
    "vestalis",
    "mercator",
]
INFECTED = ["atlanta", "miami", "cairo", "tokyo", "paris", "lima", "delhi", "osaka", "essen"]
GOLD = [
    "gesoriacum/orange",
    "mogontiacum/orange",
    "mogontiacum/black",
    "carnuntum/green",
    "carnuntum/blue",
    "philippopolis/green",
    "philippopolis/white",
    "tyras/white",
    "chersonesus/blue",
]
RED = [f"roma/{colour}" for colour in ["orange", "black", "green", "white", "blue"]]
EVENTS = ["carpe-diem", "vae-victis", "festina-lente", "mortui-non-mordent"]


def play(game, verb, words):
    for word in words:
        game.play(f"{verb} {word}")


def moves(game):
    return {str(move): move.seat for move in game.legal_moves()}


def pandemic(*hands, **options):
    game = vallum.new_game("pandemic", roles=PANDEMIC_ROLES[: len(hands)], manual=True, **options)
    play(game, "infect", INFECTED)
    play(game, "deal", " ".join(hands).split())
    return game


def rome(*hands, **options):
    game = vallum.new_game("fall-of-rome", roles=ROME_ROLES[: len(hands)], manual=True, **options)
    play(game, "invade", GOLD)
    play(game, "deal", " ".join(hands).split())
    return game


def solitaire(cards, **options):
    game = vallum.new_game("fall-of-rome", players=1, roles=ROME_ROLES[:3], manual=True, **options)
    play(game, "invade", GOLD)
    play(game, "deal", cards.split())
    return game


def piles(cards, count, crisis):
    """As even as can be, the larger on top, each with its crisis."""
    return [{"cards": cards // count + (index < cards % count) + 1, crisis: True} for index in range(count)]


def test_pandemic_opens_with_threes_twos_and_ones_despite_quarantine():
    game = vallum.new_game("pandemic", roles=PANDEMIC_ROLES[:2], manual=True)
    assert len(game.chances()) == 48
    play(game, "infect", INFECTED)
    position = game.position()
    assert [sum(position["cubes"][city].values()) for city in INFECTED] == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert position["cubes"]["miami"] == {"yellow": 3}
    assert set(position["infection_discard"]) == set(INFECTED)
    assert position["stations"] == ["atlanta"]
    assert [seat["city"] for seat in position["seats"]] == ["atlanta"] * 2
    assert list(game.chances().values()) == pytest.approx([1 / 53] * 53)
    assert "deal epidemic" not in game.chances()


@pytest.mark.parametrize(("difficulty", "epidemics"), list(zip(DIFFICULTIES, [4, 5, 6], strict=True)))
@pytest.mark.parametrize(("players", "hand"), [(2, 4), (3, 3), (4, 2)])
def test_pandemic_hands_and_piles(players, hand, difficulty, epidemics):
    position = vallum.new_game("pandemic", players=players, difficulty=difficulty, seed=1).position()
    assert [len(seat["hand"]) for seat in position["seats"]] == [hand] * players
    assert position["piles"] == piles(53 - players * hand, epidemics, "epidemic")


def test_the_greatest_population_starts_and_hands_are_dealt_whole():
    position = pandemic("seoul delhi karachi manila", "essen jakarta airlift osaka").position()
    assert set(position["seats"][0]["hand"]) == {"seoul", "delhi", "karachi", "manila"}
    assert (position["active"], position["actions"]) == ("p2", 4)


def test_tied_populations_choose_and_no_event_is_playable():
    game = pandemic("essen osaka airlift", "chicago miami milan", "lima sydney forecast")
    assert set(moves(game)) == {"start p2", "start p3"}
    game.play("start p3")
    assert game.position()["active"] == "p3"


def test_a_tie_within_one_hand_is_no_choice():
    game = pandemic("essen osaka airlift milan", "chicago lima miami sydney")
    assert moves(game)["end"] == "p2"


def test_first_overrides_the_cards_and_skips_a_tie():
    game = pandemic("essen osaka airlift", "chicago miami milan", "lima sydney forecast", first="p1")
    assert moves(game)["end"] == "p1"


def test_rome_opens_with_the_gold_cards_over_the_red():
    game = vallum.new_game("fall-of-rome", roles=ROME_ROLES[:2], manual=True)
    assert game.chances() == pytest.approx({f"invade {card}": 1 / 9 for card in GOLD})
    play(game, "invade", GOLD[:8])
    assert game.chances() == pytest.approx({f"invade {GOLD[8]}": 1})
    play(game, "invade", GOLD[8:])
    position = game.position()
    counts = [position["cubes"][city][colour] for city, colour in (card.split("/") for card in GOLD)]
    assert counts == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert set(position["barbarian_discard"]) == {*GOLD, *RED}
    assert [len(group) for group in position["barbarian_deck"]] == [35]
    assert (position["forts"], position["legions"], position["decline"]) == (["roma"], {}, 0)


@pytest.mark.parametrize(("players", "events"), [(2, 4), (3, 5), (4, 6), (5, 8)])
def test_any_event_may_be_dealt(players, events):
    chances = rome(*[""] * players).chances()
    assert chances["deal tingi/black"] == pytest.approx(1 / (49 + events))
    assert chances["deal do-ut-des"] == pytest.approx(events / 14 / (49 + events))
    assert "deal revolt" not in chances


@pytest.mark.parametrize(("difficulty", "revolts"), list(zip(DIFFICULTIES, [5, 6, 7], strict=True)))
@pytest.mark.parametrize(("players", "hand", "events"), [(2, 4, 4), (3, 3, 5), (4, 2, 6), (5, 2, 8)])
def test_rome_hands_events_and_piles(players, hand, events, difficulty, revolts):
    position = vallum.new_game("fall-of-rome", players=players, difficulty=difficulty, seed=2).position()
    assert [len(seat["hand"]) for seat in position["seats"]] == [hand] * players
    dealt = sum("/" not in card for seat in position["seats"] for card in seat["hand"])
    assert position["hidden_events"] == events - dealt
    assert len(position["unseen_events"]) == 14 - dealt
    assert position["piles"] == piles(49 + events - players * hand, revolts, "revolt")


def test_seats_place_in_order_and_the_farthest_card_starts():
    game = rome("roma/blue roma/white genua/white carpe-diem", "eburacum/orange genua/orange tingi/black narbo/white")
    assert moves(game) == {"place roma": "p1", "place genua": "p1"}
    game.play("place genua")
    assert moves(game) == dict.fromkeys(["place eburacum", "place genua", "place tingi", "place narbo"], "p2")
    game.play("place genua")
    position = game.position()
    assert position["legions"] == {"genua": 4}
    assert [len(seat["hand"]) for seat in position["seats"]] == [4, 4]
    assert moves(game)["end"] == "p2"


def test_a_lone_place_is_asked_and_no_city_card_allows_any_city():
    game = rome(" ".join(EVENTS), " ".join(RED[:4]))
    assert len(moves(game)) == 31
    game.play("place gesoriacum")
    assert moves(game) == {"place roma": "p2"}
    game.play("place roma")
    position = game.position()
    assert position["legions"] == {"gesoriacum": 2, "roma": 2}
    assert position["cubes"]["gesoriacum"] == {"orange": 3}
    assert position["active"] == "p2"  # Roma's 0 days beat having no City card.


def test_no_more_events_are_dealt_than_the_deck_holds():
    assert all("/" in step for step in rome(" ".join(EVENTS), "").chances())


@pytest.mark.parametrize("first", [None, "p1"])
def test_tied_days_choose_after_placing_unless_first_is_given(first):
    game = rome(
        "roma/blue genua/white tingi/black",
        "tyras/white roma/white narbo/white",
        "sinope/blue roma/green carpe-diem",
        first=first,
    )
    play(game, "place", ["roma"] * 3)
    if first is None:
        assert set(moves(game)) == {"start p2", "start p3"}
        game.play("start p3")
    assert moves(game)["end"] == (first or "p3")


@pytest.mark.parametrize(("difficulty", "revolts"), list(zip([*DIFFICULTIES, "legendary"], [4, 5, 6, 7], strict=True)))
def test_caput_mundi_has_its_own_revolts_and_gives_roma_no_fort_and_no_legions(difficulty, revolts):
    game = rome(" ".join(RED[:4]), "tingi/black " + " ".join(EVENTS[:3]), caput_mundi=True, difficulty=difficulty)
    play(game, "place", ["roma", "tingi"])
    position = game.position()
    assert (position["legions"], position["forts"], position["caput_mundi"]) == ({"tingi": 2}, [], True)
    assert [pile["revolt"] for pile in position["piles"]] == [True] * revolts


def test_solitaire_deals_only_city_cards():
    for dealt in range(6):
        chances = solitaire(" ".join(GOLD[:dealt])).chances()
        assert list(chances.values()) == pytest.approx([1 / (49 - dealt)] * (49 - dealt))


@pytest.mark.parametrize(("difficulty", "revolts"), list(zip(DIFFICULTIES, [5, 6, 7], strict=True)))
def test_solitaire_hand_treasury_and_piles(difficulty, revolts):
    position = solitaire(" ".join(GOLD[:6]), difficulty=difficulty).position()
    assert [set(seat["hand"]) for seat in position["seats"]] == [set(GOLD[:3]), set(), set()]
    assert set(position["treasury"]) == set(GOLD[3:6])
    assert position["hidden_events"] == 4
    assert len(position["unseen_events"]) == 13
    assert "do-ut-des" not in position["unseen_events"]
    assert position["piles"] == piles(47, revolts, "revolt")


def test_each_solitaire_hand_card_places_one_pawn():
    game = solitaire("genua/white genua/orange eburacum/orange tingi/black narbo/white sinope/blue")
    assert moves(game) == {"place genua": "p1", "place eburacum": "p1"}
    game.play("place genua")
    assert moves(game) == {"place genua": "p2", "place eburacum": "p2"}
    game.play("place genua")
    assert moves(game) == {"place eburacum": "p3"}
    game.play("place eburacum")
    position = game.position()
    assert position["legions"] == {"genua": 4, "eburacum": 2}
    assert len(position["seats"][0]["hand"]) == 3
    assert moves(game)["end"] == "p1"


@pytest.mark.parametrize(
    ("name", "players", "seats", "pool"),
    [("pandemic", 4, 4, PANDEMIC_ROLES), ("fall-of-rome", 5, 5, ROME_ROLES), ("fall-of-rome", 1, 3, ROME_ROLES[:6])],
)
def test_roles_are_drawn_by_the_seed_without_a_chance_step(name, players, seats, pool):
    def roles(seed, manual):
        game = vallum.new_game(name, players=players, seed=seed, manual=manual)
        return [seat["role"] for seat in game.position()["seats"]]

    draws = [roles(seed, manual=True) for seed in range(60)]
    assert all(len(set(draw)) == seats for draw in draws)
    assert {draw[0] for draw in draws} == set(pool)
    assert roles(0, manual=False) == draws[0]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pandemic", {"players": 1}),
        ("pandemic", {"players": 5}),
        ("pandemic", {"roles": ["medic", "medic"]}),
        ("pandemic", {"players": 3, "roles": ["medic", "scientist"]}),
        ("pandemic", {"players": 2, "first": "p3"}),
        ("pandemic", {"caput_mundi": True}),
        ("fall-of-rome", {"players": 6}),
        ("fall-of-rome", {"players": 1, "roles": ["consul"]}),
        ("fall-of-rome", {"players": 1, "roles": ["consul", "vestalis", "mercator"]}),
        ("rome-must-fall", {"players": 2}),
        ("rome-must-fall", {"difficulty": "heroic"}),
    ],
)
def test_impossible_tables_are_refused(name, options):
    with pytest.raises(vallum.VallumError):
        vallum.new_game(name, **options)


@pytest.mark.parametrize(("difficulty", "cubes"), [("easy", 4), ("normal", 2), ("hard", 0)])
def test_rome_must_fall_modes_set_the_reserve(difficulty, cubes):
    game = vallum.new_game("rome-must-fall", difficulty=difficulty, manual=True)
    position = game.position()
    assert [position[key] for key in ["turn", "cubes", "red_dice", "fires"]] == [1, cubes, 0, 0]
    assert list(position["lost"].values()) == [0] * 6
    assert len(position["abilities"]) == 4
    play(game, "roll white", range(1, 7))
    assert game.position()["cubes"] == cubes + 1
