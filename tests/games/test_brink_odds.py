"""On the Brink's odds are held to its rules: each is found again by playing out every card."""

from collections import Counter
from random import Random

import pytest

import vallum
from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of
from vallum.engine.game import match_of
from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.on_the_brink.rules.state import NewPhase, NewVerb, StrainCard
from vallum.games.pandemic.rules.board import CITY_IDS
from vallum.games.pandemic_family.rules.state import Phase, Verb

CARDS = ["paris", "lima", "essen", "tokyo", "milan", "cairo"]
RATE = {"virulent_strain": True, "strain": "blue", "strain_cards": ["rate-effect"], "epidemics": 1}
# With few cards of the strain left, there are few futures.
LATE = ["unacceptable-loss", "uncounted-populations", "complex-molecular-structure", "government-interference"]
GONE = {"virulent_strain": True, "strain": "blue", "cured": ["blue"], "eradicated": ["blue"]}


def table(deck, discards=(), piles=(), unseen=("osaka", "seoul"), role="scientist", **fields):
    used = [*discards, *(card for group in deck for card in group)]
    position = {
        "game": "pandemic",
        "on_the_brink": True,
        "seats": [{"role": role, "city": "sydney"}, {"role": "researcher", "city": "sydney"}],
        "unseen": list(unseen),
        "piles": [{"cards": size, "epidemic": True} for size in piles],
        "infection_deck": deck,
        "infection_discard": list(discards),
        "infection_removed": [city for city in CITY_IDS if city not in used],
    }
    return vallum.from_position(position | fields, manual=True)


def next_steps(state):
    """With their chances, if nobody does more than they must."""
    if hooks.awaits_chance(state):
        return RULES.chances(state)
    moves = Moves()
    hooks.offer_moves(state, moves)
    offered = list(moves.codes[: moves.count])
    return {Verb.END if Verb.END in offered else offered[0]: 1.0}


def futures(state, turn, known):
    """The chance of each set of things that the rest of the turn may show."""
    if state.turn != turn:
        return {frozenset(): 1.0}
    if (key := state.snapshot()) not in known:
        found = known[key] = Counter()
        for step, chance in next_steps(state).items():
            after = state.copy()
            hooks.apply(after, Journal(), step)
            assert not after.outcome, "the odds suppose that the turn is played out"
            place = {Verb.TURN: "from_top", Verb.BOTTOM: "from_bottom"}.get(kind_of(step))
            shown = {(RULES.words.threat[step >> 8], each) for each in (place, "chance")} if place else set()
            shown |= {"crisis"} if state.phase == Phase.BOTTOM else set()
            for later, share in futures(after, turn, known).items():
                found[later | shown] += chance * share
    return known[key]


def assert_exact(state, known):
    odds, found, ends = RULES.odds(state), Counter(), futures(state, state.turn, known)
    for shown, chance in ends.items():
        found.update(dict.fromkeys(shown, chance))
    assert odds.crisis == pytest.approx(found.pop("crisis", 0))
    assert {card for card, _ in found} <= set(odds.cards)
    assert odds.cities == pytest.approx({city: found[city, "chance"] for city in CITY_IDS})
    for card, each in odds.cards.items():
        for place in ("from_top", "from_bottom", "chance"):
            assert getattr(each, place) == pytest.approx(found[card, place], rel=1e-9, abs=0), (card, place)
    either = sum(chance for shown, chance in ends.items() if shown & {("paris", "from_top"), ("lima", "from_top")})
    watched = sum(1 << CITY_IDS.index(city) for city in ("paris", "lima"))
    assert RULES.chance_from_top(state, watched) == pytest.approx(either)


TABLES = {
    "mutation cards on top": lambda: table([["paris", "mutation-1", "mutation-2"], CARDS[1:4]], mutation=True),
    "mutation cards at the bottom": lambda: table([["paris"], ["lima", "mutation-1"]], piles=[3], mutation=True),
    "a deck that runs out": lambda: table([["mutation-1"]], CARDS[:2], mutation=True),
    "purple is eradicated": lambda: table(
        [["paris", "mutation-1"], CARDS[1:3]],
        unseen=["osaka", "mutation-spreads"],
        mutation=True,
        cured=["purple"],
        eradicated=["purple"],
    ),
    "two mutation events": lambda: table(
        [["paris"], CARDS[1:3], ["tokyo", "milan"], ["cairo"]],
        unseen=["mutation-threatens", "mutation-spreads", "mutation-intensifies"],
        mutation=True,
    ),
    "an event and an epidemic": lambda: table(
        [CARDS[:2], ["essen"]], piles=[3], unseen=["osaka", "mutation-threatens"], mutation=True
    ),
    "travel ban": lambda: table([CARDS[:3]], piles=[3], travel_ban="p2"),
    "rate effect": lambda: table([CARDS[:2], CARDS[2:5]], **RATE),
    "rate effect under a ban": lambda: table(
        [[*CARDS[:2], "mutation-1"], CARDS[2:4]], travel_ban="p2", mutation=True, **RATE
    ),
    "rate effect on a quiet night": lambda: table([CARDS[:3]], quiet_night=True, **RATE),
    "rate effect may come": lambda: table(
        [CARDS[:2], CARDS[2:4]], piles=[3], **RATE | {"strain_cards": LATE, "epidemics": 4}
    ),
    "the strain is yet to be chosen": lambda: table(
        [["essen"], ["paris", "lima", "tokyo"]],
        piles=[2],
        unseen=["osaka"],
        virulent_strain=True,
        cubes={"miami": {"yellow": 3}, "london": {"blue": 1}},
    ),
    "the strain is chosen past a mutation card": lambda: table(
        [["paris", "lima", "mutation-1"]],
        piles=[2],
        unseen=["osaka"],
        virulent_strain=True,
        mutation=True,
        travel_ban="p2",
        cubes={"miami": {"yellow": 3}},
    ),
    "hidden pocket may wake rate effect": lambda: table(
        [["tokyo"], CARDS[:3]], piles=[3], **GONE, strain_cards=[*LATE, "rate-effect"], epidemics=5, travel_ban="p2"
    ),
    "two epidemics may bring both": lambda: table(
        [CARDS[:3]], piles=[1, 3], **GONE, strain_cards=[*LATE, "slippery-slope"], epidemics=5, travel_ban="p2"
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_odds_are_exact_at_every_step_of_a_turn(name):
    start, known = match_of(TABLES[name]()).state, {}
    for seed in range(4):
        state, random = start.copy(), Random(seed)
        while state.turn == start.turn:
            assert_exact(state, known)
            steps = list(next_steps(state))
            rate_effect = [step for step in steps if step == NewVerb.VIRULENT | StrainCard.RATE_EFFECT << 8]
            hooks.apply(state, Journal(), random.choice(seed % 2 * rate_effect or steps))


def test_the_troubleshooters_look_makes_the_odds_certain_card_by_card():
    game = table(
        [["cairo"], ["milan"], CARDS[:4]],
        unseen=["osaka", "seoul", "manila", "taipei"],
        active="p2",
        role="troubleshooter",
    )
    for step in ("end", "draw osaka", "draw seoul", "infect cairo", "infect milan"):
        game.play(step)
    for card in ("paris", "lima"):
        assert match_of(game).state.phase == NewPhase.LOOK
        assert_exact(match_of(game).state, {})
        game.play(f"reveal {card}")
    assert {city for city, chance in game.odds().cities.items() if chance} == {"paris", "lima"}


def test_the_chance_of_a_mutation_event():
    unseen = ["osaka", "seoul", "manila", "mutation-intensifies"]
    assert table([CARDS], unseen=unseen, mutation=True).odds().mutation_event == pytest.approx(1 / 2)
    assert table([CARDS]).odds().mutation_event == 0


def test_a_card_says_what_it_would_do_with_purple_and_the_strain():
    cubes = {"paris": {"blue": 3, "purple": 3}, "lima": {"purple": 1}}
    strain = RATE | {"strain_cards": ["chronic-effect", "slippery-slope"], "epidemics": 2}
    cards = table([CARDS], cubes=cubes, mutation=True, outbreaks=4, **strain).odds().cards

    def added(effect):
        return [each.args["colour"] for each in effect.happenings if each.kind == "cube-added"]

    assert added(cards["essen"].effect) == ["blue", "blue"]
    assert added(cards["lima"].effect) == ["yellow", "purple"]
    assert added(cards["lima"].bottom_effect) == ["yellow"] * 3
    assert (cards["paris"].effect.overflows, cards["paris"].effect.loses) == (("paris", "paris"), False)
    assert cards["mutation-1"].effect.city is None
    assert table([CARDS], cubes=cubes, mutation=True, outbreaks=5, **strain).odds().cards["paris"].effect.loses
