"""What follows from a game for somebody who sees only some of its hands. Sets of seats are bit masks."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, cast

from vallum.core.errors import IllegalMoveError
from vallum.engine.codes import NONE, kind_of, unpack
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.knowledge import hide_hands
from vallum.games.pandemic_family.rules.pieces import all_seats, partners
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState, Verb
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.i18n.vocabulary import SEAT, squash
from vallum.jit.bits import bit, has, mask_of, members
from vallum.tables.errors import ForbiddenError
from vallum.tables.table import WORDS


def mask(seats: Iterable[str]) -> int:
    return mask_of(map(SEAT.read, seats))


def _rules(game: Match) -> CardGameRuleset[Any]:
    return cast(CardGameRuleset[Any], game.rules)


def hidden_seats(game: Match, seen: int) -> int:
    return all_seats(cast(CardGameState, game.state)) & ~seen


def as_seen(game: Match, seen: int) -> Match:
    """With the other hands back in the deck. Whatever is worked out from it, a refusal say, can give nothing away."""
    if not hidden_seats(game, seen):
        return game
    twin = game.copy()
    hide_hands(game, cast(CardGameState, twin.state), seen)
    twin.list_moves()
    return twin


def _state_as_seen(game: Match, seen: int) -> CardGameState:
    """A copy, which costs much less than that of a whole game."""
    state = cast(CardGameState, game.state).copy()
    hide_hands(game, state, seen)
    return state


def moves_of(game: Match, movers: int, seen: int) -> list[int]:
    """The legal moves of some seats that show no card outside the open hands. Closing a window is nobody's."""
    moves = game.visible_codes(movers, seen)
    return moves[1:] if moves and moves[0] == Verb.CONTINUE else moves


def own_move(game: Match, typed: str, movers: int, seen: int, *, givers: int = 0) -> str:
    """Its notation, if it is a move of these seats. A refusal depends on no hand but the open ones.

    The `givers` have agreed to hand over any card that they are asked for, or to say that they lack it.
    """
    rules, offered = game.rules, moves_of(game, movers, seen)
    code = rules.notation.read(typed, offered)
    if code in offered:
        return rules.notation.write(code)
    state, over_limit = _state_as_seen(game, seen), seat_to_discard(cast(CardGameState, game.state))
    needs_card = kind_of(code) == Verb.DISCARD or kind_of(code) in _rules(game).words.event.names
    if (seat := rules.seat_of(state, code)) == NONE and needs_card and hidden_seats(game, seen):
        raise ForbiddenError(WORDS.say("table.not-your-card"))
    if seat == NONE or has(movers, seat):
        if over_limit != NONE and not has(seen, over_limit) and not rules.is_mid_move(state):
            raise IllegalMoveError(rules.catalogue.message("refused.not-now", prompt=game.prompt))
        if (giver := giver_to_ask(game, code, seen)) is not None:
            if has(givers, giver):
                return rules.notation.write(code)
            raise ForbiddenError(WORDS.say("table.ask-for-card"))
        rules.check(state, code)
    raise ForbiddenError(WORDS.say("table.not-your-seat"))


def takes_from(game: Match, seat: int) -> list[int]:
    """The legal moves that take a card from this seat's hand."""
    verbs = _rules(game).taking_verbs
    return [code for code in game.legal_codes if kind_of(code) in verbs and unpack(code)[2] == seat]


def of_one_verb(game: Match, takes: Sequence[int], verb: str | None) -> list[int]:
    """Those with this verb, or with the first one's. A card may be taken for an action, or by a power."""
    verbs = [game.rules.notation.forms[kind_of(code)].words for code in takes]
    return [code for code, own in zip(takes, verbs, strict=True) if own == squash(verb or verbs[0])]


def _check_take(game: Match, seen_state: CardGameState, code: int) -> None:
    """Refuse a move that would be illegal even if the hidden hand held its card. It changes `seen_state`."""
    real, (_, card, seat, _) = cast(CardGameState, game.state), unpack(code)
    if seat_to_discard(real) != NONE:
        game.rules.check(real, code)  # the hand limit comes first, and is public
    seen_state.hands[seat] = bit(card) & seen_state.unseen if real.hands[seat] else 0
    game.rules.check(seen_state, code)


def giver_to_ask(game: Match, code: int, seen: int) -> int | None:
    """The seat, if this move takes a card from a hidden hand. It is refused if no hand there would make it legal."""
    verb, _, seat, _ = unpack(code)
    if verb not in _rules(game).taking_verbs or not has(hidden_seats(game, seen), seat):
        return None
    _check_take(game, _state_as_seen(game, seen), code)
    return seat


def possible_takes(game: Match, seen: int) -> dict[int, list[int]]:
    """By hidden seat, the moves that would take a card from it if it held that card."""
    real, takes = cast(CardGameState, game.state), dict[int, list[int]]()
    for seat in members(hidden_seats(game, seen) & partners(real)):
        state = _state_as_seen(game, seen)
        for code in _rules(game).takes_to_ask_for(state, seat):
            with suppress(IllegalMoveError):
                _check_take(game, state, code)
                takes.setdefault(seat, []).append(code)
    return takes


def step_numbers(game: Match) -> Sequence[int]:
    """The number by which a viewer knows each step, and the step to come.

    With private hands a payment has the number of its move, since it is a step only if the hand left a choice.
    """
    if not game.header.every_window:
        return range(len(game.steps) + 1)
    pay = Verb.PAY
    return list(accumulate([*[step.code & 255 != pay for step in game.steps], True], initial=-1))[1:]
