"""With `seen`, hints and bots know only what is public and the hands that they may look at."""

import random
from dataclasses import replace
from functools import cache
from itertools import islice

import matches
import pytest
from advisers import Quick

import vallum
from vallum.bots.levels import SHALLOW
from vallum.bots.planner import Constraints, Planner
from vallum.bots.tuning import tuning_of
from vallum.coach.adviser import Adviser
from vallum.coach.hints import hints, team_chance
from vallum.coach.partners import Partners
from vallum.coach.talk import Talk
from vallum.engine.codes import kind_of
from vallum.games.pandemic.rules.board import CITIES_OF
from vallum.games.pandemic.rules.notation import WORDS
from vallum.games.pandemic_family.rules.knowledge import guessed_hands, knowledge_of, known_cards
from vallum.games.pandemic_family.rules.state import Task, Verb
from vallum.jit.bits import bit, has, mask_of, members, size

TEAMS = (["researcher", "scientist"], ["dispatcher", "contingency-planner", "medic", "operations-expert"])
BLUES = ["chicago", "essen", "london", "madrid", "milan", "paris"]
ONE_CURE_LEFT = {"cured": ["yellow", "black", "red"], "eradicated": ["yellow", "black", "red"]}


def with_every_window(game):
    game.header = replace(game.header, every_window=True)
    return game


def position(*seats, **fields):
    return with_every_window(matches.from_position({"game": "pandemic", "seats": list(seats), "piles": [], **fields}))


def seat(role, *hand, city="atlanta"):
    return {"role": role, "city": city, "hand": list(hand)}


@cache
def moments():
    """A few of each kind, from games that a bot plays with open hands, and so with cards passed."""
    by_kind, bot = {}, vallum.bot("expert")
    for seed in range(8):
        game = with_every_window(matches.new_game("pandemic", roles=TEAMS[seed % 2], difficulty="standard", seed=seed))
        while not game.outcome:
            by_kind.setdefault((game.prompt.key, any(known_cards(game, 1))), []).append(game.copy())
            game.play(bot.choose(game))
    return [game for games in by_kind.values() for game in random.Random(1).sample(games, min(3, len(games)))]


def redealt(game, seen, seed):
    """The same to those seats: only the cards that they cannot place have changed places."""
    twin, known, rng = game.copy(seed=seed), known_cards(game, seen), random.Random(seed)
    state = twin.state
    # Whoever has begun to pay is known to hold the price, so those cards change within their colour.
    paying = state.choices if state.task == Task.PAY and not has(seen, state.mover) else 0
    for place in range(state.seats):
        for card in () if has(seen, place) else members(state.hands[place] & ~known[place]):
            kind = next(cards for cards in CITIES_OF if has(cards, card)) if has(paying, card) else -1
            swap = bit(card) ^ bit(rng.choice((card, *members(state.unseen & kind))))
            state.hands[place] ^= swap
            state.unseen ^= swap
            state.choices ^= swap * has(paying, card)
    twin.list_moves()
    return twin


def advice(adviser, game, seen):
    found, shallow = hints(adviser, game, seen=seen)
    told = [(hint.plan.moves, hint.plan.chance, hint.plan.reached.snapshot(), hint.summary) for hint in found]
    return told, shallow, team_chance(adviser, game, seen=seen)


def test_hints_are_the_same_whatever_is_hidden_and_can_be_followed():
    kinds, differing = set(), 0
    for number, game in enumerate(moments()):
        for seen in (bit(game.state.active), bit((game.state.active + 1) % game.state.seats), 0):
            twin, given = redealt(game, seen, number), advice(Quick(), game, seen)
            assert advice(Quick(), twin, seen) == given
            differing += twin.position() != game.position()
            kinds.add(game.prompt.key)
            assert given[0] or kind_of(game.legal_codes[0]) in (Verb.PAY, Verb.DISCARD)
            for moves, *_ in given[0]:
                for each in (game.copy(), twin.copy()):
                    for code in (code for move in moves for code in move.codes):
                        each.play(each.rules.notation.write(code))
    assert differing > 2 * len(moments())
    assert {f"prompt.{kind}" for kind in ("actions", "discard", "pay", "order", "before-cards")} <= kinds


@pytest.mark.parametrize("level", ["casual", "expert", f"{__name__}:Nosy"])
def test_a_bots_decision_is_the_same_whatever_is_hidden(level):
    made = set()
    for number, game in enumerate(moments()):
        for place in range(game.state.seats):
            partners, twin = Partners({place: level}), redealt(game, bit(place), number)
            decision = partners.decide(Quick(), game, Talk(), place, seen=bit(place))
            assert partners.decide(Quick(), twin, Talk(), place, seen=bit(place)) == decision
            assert bool(decision.moves) + decision.talk.passed + bool(decision.talk.asking) == 1
            assert "continue" not in decision.moves
            for move in decision.moves:
                twin.play(move)
                assert twin.steps[len(game.steps)].seat == place
                made.add(move.split()[0])
            assert not decision.moves or twin.state.task != Task.PAY
    assert {"discard", "pay", "order", "play"} <= made


class Nosy:
    """Its move depends on all that it is handed."""

    def choose(self, game):
        # All that it may recall is the move that it is paying for, which it has just made.
        assert not game.history or game.position()["step"] == "pay"
        assert all(step.kind == "pay" for step in game.history[1:])
        everything = game.position(), game.record(), game.seed, game.legal_moves()
        return random.Random(repr(everything)).choice(game.legal_moves())


def test_the_shallow_search_is_the_same_whatever_is_hidden_and_agrees_with_the_compiled_one():
    game = matches.new_game("pandemic", players=3, seed=5)
    seen = bit(game.state.active)
    given = team_chance(Adviser(), game, seen=seen)
    assert given[1]
    assert team_chance(Adviser(), redealt(game, seen, 1), seen=seen) == given
    known, hidden = knowledge_of(game, seen)
    plain, fast = (
        Planner.shipped("pandemic", compiled=compiled).think(known.state, SHALLOW, 0, Constraints(hidden=hidden), 2)
        for compiled in (False, True)
    )
    assert plain == fast


def test_a_private_thought_leaves_no_trace_in_the_next():
    game, planner = matches.new_game("pandemic", players=3, seed=5), Planner.shipped("pandemic")
    known, hidden = knowledge_of(game, 1)

    def think(planner, hidden):
        return planner.think(known.state, tuning_of("pandemic").levels["expert"], 0, Constraints(hidden=hidden), 3)

    asked = [hidden, (0, 1, 5), (), hidden]
    assert [think(planner, each) for each in asked] == [think(Planner("pandemic"), each) for each in asked]


def test_a_passed_card_is_known_until_it_is_spent():
    game = position(seat("medic", "lima"), seat("researcher", "tokyo", "paris"))
    assert known_cards(game, bit(1)) == (0, 0)
    game.play("take tokyo p2")
    assert known_cards(game, bit(1)) == (bit(WORDS.card.read("tokyo")), 0)
    known, hidden = knowledge_of(game, bit(1))
    assert [each["hand"] for each in known.position()["seats"]] == [["tokyo"], ["paris"]]
    assert hidden == (1, 0)
    game.play("direct tokyo")
    assert known_cards(game, bit(1)) == (0, 0)


def test_a_card_that_the_researcher_passes_is_known_to_those_two_alone():
    game = position(seat("medic", "atlanta"), seat("researcher", "tokyo"), seat("scientist"))
    game.play("give atlanta p2")
    assert known_cards(game, bit(2)) == (0, bit(WORDS.card.read("atlanta")), 0)
    game.play("take tokyo p2")
    assert known_cards(game, bit(2)) == (0, 0, 0)
    assert list(map(str, game.view("p3").log)) == ["p1 passes Atlanta to p2.", "p2 passes a card to p1."]


def test_a_hint_takes_a_card_that_is_seen_but_not_one_that_is_hidden():
    game = position(seat("scientist", *BLUES[:3]), seat("researcher", "paris"), **ONE_CURE_LEFT)
    shown, hidden = (hints(Quick(), game, seen=seen)[0] for seen in (0b11, 0b01))
    assert (shown[0].plan.chance, shown[0].summary[0].key) == (1, "remark.wins")
    assert hidden
    assert not any(each.kind in ("passed", "settled") for hint in hidden for each in hint.plan.happenings)


def test_a_watcher_allows_for_a_cure_in_the_hidden_hand_on_the_last_turn():
    seats = seat("scientist", *BLUES[:4], "lima"), seat("medic")
    spent = [card for card in WORDS.card.names.values() if card not in (*BLUES[:5], "lima")]
    game = position(*seats, **ONE_CURE_LEFT, discard=spent)
    assert team_chance(Quick(), game, seen=0)[0] > 0.5


def test_a_bot_pays_for_its_cure_in_the_same_decision():
    game = position(seat("medic", *BLUES), seat("scientist", "lima"), **ONE_CURE_LEFT)
    decision = Partners({0: "expert"}).decide(Quick(), game, Talk(), 0, seen=1)
    assert [move.split()[0] for move in decision.moves] == ["cure", *["pay"] * 5]


def test_a_bot_does_not_tell_the_table_which_card_it_hands_over_privately():
    """The next turn is the last, and the Scientist needs all of it to reach Atlanta and cure."""
    seats = seat("researcher", "paris", city="lima"), seat("scientist", *BLUES[:3], city="lima"), seat("medic")
    spent = [card for card in WORDS.card.names.values() if card not in (*BLUES[:3], "paris", "tokyo", "osaka")]
    game = position(*seats, **ONE_CURE_LEFT, discard=spent)
    decision = Partners({0: "expert", 1: "expert"}).decide(Quick(), game, Talk(), 0, seen=0b11)
    assert decision.moves == ["give paris p2"]
    assert "paris" not in repr(decision.talk)


def test_guesses_fit_the_hands_and_use_every_card_alike():
    pool, hidden = mask_of(range(3, 43)), (0, 3, 7)
    guesses = list(islice(guessed_hands(pool, hidden), 16))
    assert len(set(guesses)) == 16
    assert all(tuple(map(size, hands)) == hidden and not hands[1] & hands[2] for hands in guesses)
    assert [sum(has(sum(hands), card) for hands in guesses) for card in members(pool)] == [4] * 40
