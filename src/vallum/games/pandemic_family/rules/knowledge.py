"""What some seats know of a game with private hands, and guesses at the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of, unpack
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.record import Header
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.player_deck import take_from_pool
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState, Phase, Task, Verb
from vallum.games.pandemic_family.rules.tasks import end_move
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, mask_of, members, mix, size
from vallum.jit.structs import leading


def known_cards(game: Match, seen: int) -> tuple[int, ...]:
    """For each seat, the cards in its hand that the `seen` seats saw go there."""
    state, rules = cast(CardGameState, game.state), cast(CardGameRuleset[CardGameState], game.rules)
    known = [0] * state.seats
    kinds = ("passed", *rules.showing_happenings)
    for happening in (each for step in game.steps for each in step.caused if each.kind in kinds):
        args = rules.visible_happening(state, happening, seen).args
        if args["card"] is None:  # it may have been any of the giver's
            known[SEAT.read(args["seat"])] = 0
        else:
            card = bit(rules.words.card.read(args["card"]))
            known = [cards & ~card for cards in known]  # it may have left another hand by way of the discards
            known[SEAT.read(args.get("receiver", args["seat"]))] |= card
    return tuple(state.hands[seat] & known[seat] for seat in range(state.seats))


def chooses_hidden_card(game: Match, seen: int) -> bool:
    """Whether the decision at hand is which card to pay or discard from a hand that is not seen."""
    code = game.legal_codes[0]
    return kind_of(code) in (Verb.PAY, Verb.DISCARD) and not has(seen, game.rules.seat_of(game.state, code))


class Knowledge(NamedTuple):
    """Nothing in it depends on a hidden card."""

    game: Match
    """It has no history, and its hidden cards lie among the unseen ones of the Player deck."""
    hidden: tuple[int, ...]
    """How many cards each hand has lost in that way."""


def hide_hands(game: Match, state: CardGameState, seen: int, known: int = 0) -> list[int]:
    """Put the cards of unseen hands back in the deck, all but the `known` ones, and say how many each hand lost."""
    lost = []
    for seat in range(state.seats):
        cards = 0 if has(seen, seat) else state.hands[seat] & ~known
        state.hands[seat] &= ~cards
        cast(CardGameRuleset[CardGameState], game.rules).return_to_pool(state, cards)
        lost.append(size(cards))
    if state.task == Task.PAY and not has(seen, state.mover):
        state.choices &= state.hands[state.mover]
    return lost


def knowledge_of(game: Match, seen: int) -> Knowledge:
    """`seen` is the set of seats whose hands may be looked at."""
    state = cast(CardGameState, game.state).copy()
    hidden = hide_hands(game, state, seen, known=sum(known_cards(game, seen)))
    if state.task == Task.PAY and not has(seen, state.mover):
        hidden[state.mover] -= _guess_payment(state)
    if state.phase == Phase.START and game.legal_codes:  # the tied seats are announced, and the rest tells nothing
        state.first_is_fixed, state.active = True, unpack(game.legal_codes[0])[1]
    return Knowledge(_game_at(game, state), tuple(hidden))


def with_every_card_to_pay(state: CardGameState) -> CardGameState:
    """A copy in which the payment under way has just been asked for, from a hand that has all the unseen cards too."""
    trial = state.copy()
    trial.hands[hand_owner(state, state.mover)] |= state.unseen
    end_move(trial)
    hooks.apply(trial, Journal(), state.pending)
    return trial


def _guess_payment(state: CardGameState) -> int:
    """Give the mover what it lacks for the price that it has begun to pay, and say how many cards that took."""
    trial, hand = with_every_card_to_pay(state), state.hands[state.mover]
    trial.owed, moves = state.owed, Moves()
    hooks.list_moves(trial, moves)
    next_cards = mask_of(unpack(code)[1] for code in leading(moves.codes, moves.count))  # which may be fewer
    count = max(not next_cards & hand, state.owed - size(trial.choices & hand))
    lacking = mask_of(sorted(members(trial.choices & ~hand), key=lambda card: not has(next_cards, card))[:count])
    state.hands[state.mover] |= lacking
    state.unseen &= ~lacking
    state.choices = trial.choices & state.hands[state.mover]
    return size(lacking)


def _game_at(game: Match, state: CardGameState) -> Match:
    rules = game.rules
    header = Header(rules.spec.base_name, rules.revision, Options(), every_window=game.header.every_window)
    return Match(rules, state, header, 0)


def guessed_hands(pool: int, hidden: Sequence[int], events: int = 0, event_count: int = 0) -> Iterator[tuple[int, ...]]:
    """Endless ways to deal the hidden cards from a pool that also holds so many of some Events.

    Each shuffle is dealt out to its end before the next, so that even a few deals hold each card about equally often.
    """
    shuffles, cards = 0, list[int]()
    while True:
        if len(cards) < sum(hidden):
            key = mix(pool, shuffles)
            mixed_in = sorted(members(events), key=partial(mix, key + 1))[:event_count]
            cards = sorted([*members(pool), *mixed_in], key=partial(mix, key))
            shuffles += 1
        yield tuple(sum(bit(cards.pop()) for _ in range(count)) for count in hidden)


def guesses_for(state: CardGameState, hidden: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The same from the Player deck of a state that has its hidden cards there."""
    return guessed_hands(state.unseen & ~state.undealt, hidden, state.unseen_events, state.hidden_events)


def guessed_game(knowledge: Knowledge) -> Match:
    """A whole game that fits what is known. It starts from its position, as a history would tell of the true cards."""
    state = cast(CardGameState, knowledge.game.state).copy()
    for seat, cards in enumerate(next(guesses_for(state, knowledge.hidden))):
        state.hands[seat] |= cards
        for card in members(cards):
            take_from_pool(state, card)
    game = _game_at(knowledge.game, state)
    game.header = replace(game.header, position=game.position())
    return game.start(manual=False)
