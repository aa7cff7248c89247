"""The odds are held to the rules: each is found again by playing out every card or die."""

from collections import Counter

import pytest

import vallum
from vallum.engine.registry import rules_of


def futures(game, is_done, chance=1.0):
    """Every way in which the game can go on if nobody does more than they must."""
    if game.outcome or is_done(game):
        yield game, chance
        return
    moves = [str(move) for move in game.legal_moves()]
    forced = "return revolt" if "return revolt" in moves else "end" if "end" in moves else moves and moves[0]
    for step, odds in (game.chances() or {forced: 1}).items():
        game.play(step)
        yield from futures(game, is_done, chance * odds)
        game.undo()


def small_table(name, piles, deck, discards, **fields):
    threat, crisis = ("infection", "epidemic") if name == "pandemic" else ("barbarian", "revolt")
    cards = [card for card in rules_of(name).words.threat.names.values() if "roma" not in card][:14]
    groups = [[cards.pop() for _ in range(size)] for size in deck]
    discard = [cards.pop() for _ in range(discards)]
    used = [*discard, *(card for group in groups for card in group)]
    roles = ["medic", "scientist"] if name == "pandemic" else ["vestalis", "consul"]
    position = {
        "game": name,
        "seats": [{"role": role} for role in roles],
        "cubes": {} if name == "pandemic" else {"eburacum": {"orange": 1}},
        "unseen": used[:3],
        "piles": [{"cards": size, crisis: True} for size in piles],
        f"{threat}_deck": groups,
        f"{threat}_discard": discard,
        f"{threat}_removed": [card for card in rules_of(name).words.threat.names.values() if card not in used],
    }
    return vallum.from_position(position | fields, manual=True)


def assert_exact(game):
    odds, past, turn = game.odds(), len(game.history), game.position()["turn"]
    found, cities = Counter(), Counter()
    for end, chance in futures(game.copy(), lambda game: game.position()["turn"] > turn):
        assert not end.outcome, "the odds suppose that the turn is played out"
        steps = [step.notation.split() for step in end.history[past:]]
        tops = {words[1] for words in steps if words[0] in ("infect", "invade")}
        bottoms = {words[1] for words in steps if words[0] == "bottom"}
        found["crisis"] += chance * bool(bottoms)
        for kind, cards in (("from_top", tops), ("from_bottom", bottoms), ("chance", tops | bottoms)):
            found.update({(card, kind): chance for card in cards})
        cities.update(dict.fromkeys({card.partition("/")[0] for card in tops | bottoms}, chance))
    assert odds.cities == pytest.approx({city: cities[city] for city in odds.cities})
    assert odds.crisis == pytest.approx(found.pop("crisis"))
    assert {card for card, _ in found} <= set(odds.cards)
    for card, each in odds.cards.items():
        for kind in ("from_top", "from_bottom", "chance"):
            assert getattr(each, kind) == pytest.approx(found[card, kind]), (card, kind)


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome"])
@pytest.mark.parametrize(
    ("piles", "deck", "discards"), [([], [1, 3], 1), ([3], [1, 2], 2), ([1, 3], [2, 1], 1), ([2], [], 3), ([], [1], 2)]
)
def test_card_odds_are_exact_at_every_step_of_a_turn(name, piles, deck, discards):
    game = small_table(name, piles, deck, discards)
    while game.position()["turn"] == 1:
        assert_exact(game)
        game.play(next(iter(game.chances()), "end" if game.position()["step"] == "actions" else "continue"))


def test_card_odds_allow_for_the_rate_events_and_the_vestalis():
    assert_exact(small_table("pandemic", [3], [2, 2], 1, epidemics=2))
    assert_exact(small_table("pandemic", [3], [2, 2], 1, quiet_night=True))
    assert_exact(small_table("fall-of-rome", [3], [2, 2], 1, cards_spared=2, revolts=1))
    assert_exact(small_table("fall-of-rome", [3], [2, 2], 1, top="revolt"))
    drawing_three = small_table("fall-of-rome", [1, 3], [2, 2], 1)
    drawing_three.play("end 3")
    assert_exact(drawing_three)


def test_a_card_says_what_it_would_do():
    position = {
        "game": "fall-of-rome",
        "seats": [{"role": "consul"}, {"role": "mercator"}],
        "cubes": {"sinope": {"blue": 3}, "chersonesus": {"blue": 3}, "tyras": {"white": 1}, "roma": {"green": 3}},
    }
    game = vallum.from_position(position)
    before, cards = game.position(), game.odds().cards
    assert (cards["sinope/blue"].effect.overflows, cards["sinope/blue"].effect.loses) == (
        ("sinope", "chersonesus"),
        False,
    )
    assert (cards["patrae/white"].effect.city, cards["patrae/white"].bottom_effect.city) == (
        "constantinopolis",
        "patrae",
    )
    assert cards["roma/green"].effect.loses
    assert game.position() == before


@pytest.mark.parametrize("role", rules_of("fall-of-rome").words.role.names.values())
def test_battle_odds_are_exact_for_every_role(role):
    position = {
        "game": "fall-of-rome",
        "seats": [{"role": role}, {"role": "consul" if role != "consul" else "mercator"}],
        "cubes": {"roma": {"white": 2, "blue": 2}, "tingi": {"black": 1}},
        "legions": {"roma": 3, "tyras": 12},
    }
    game = vallum.from_position(position, manual=True)
    assert list(game.odds().battles) == [1, 2, 3]
    for dice, outcomes in game.odds().battles.items():
        fight, found = game.copy(), Counter()
        fight.play(f"battle {dice}")
        for end, chance in futures(fight, lambda game: game.position()["step"] == "actions"):
            after = end.position()
            found[4 - sum(after["cubes"].get("roma", {}).values()), after["legions"].get("roma", 0)] += chance
        assert {(each.barbarians_removed, each.legions_left): each.chance for each in outcomes} == pytest.approx(found)


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize("cubes", range(4))
def test_a_trackers_chance_to_hold_is_exact(die, cubes):
    trackers = ["vandals", "visigoths", "franks", "war-at-sea", "huns", "ostrogoths"]
    position = {"game": "rome-must-fall", "cubes": cubes, "lost": {"war-at-sea": 1}, "step": "attack"}
    game = vallum.from_position(position | {"assigned": dict.fromkeys(trackers, die)}, manual=True)
    ends = futures(game.copy(), lambda game: game.position()["resolved"] == 1)
    held = sum(chance for end, chance in ends if not end.position()["lost"]["vandals"])
    assert game.odds().holds["vandals"][die][cubes] == pytest.approx(held)
    assert list(game.odds().holds) == trackers
