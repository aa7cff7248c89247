"""What one person at an online table may see, and which moves are theirs."""

from collections.abc import Iterable
from typing import cast

from vallum.core.bits import has, mask_of, members
from vallum.core.game import Game
from vallum.core.words import SEAT
from vallum.games.common.pieces import all_seats
from vallum.games.common.state import TableState, Verb
from vallum.server.table import Table


def mask(seats: Iterable[str]) -> int:
    return mask_of(map(SEAT.read, seats))


def is_private(table: Table) -> bool:
    return table.stored.settings.private_hands and table.playing


def own_seats(table: Table, person: str | None) -> int:
    return mask_of(place for place, seat in enumerate(table.stored.seats) if seat.holder == person)


def open_seats(table: Table, person: str | None) -> int:
    if not is_private(table):
        return (1 << len(table.stored.seats)) - 1
    return own_seats(table, person) | mask(table.room.shown)


def as_seen(game: Game, seen: int) -> Game:
    """With the other hands back in the deck. Whatever is worked out from it, a refusal say, can give nothing away."""
    closed = all_seats(cast(TableState, game._state)) & ~seen
    if not closed:
        return game
    twin = game.copy()
    state = cast(TableState, twin._state)
    for seat in members(closed):
        state.unseen |= state.hands[seat]
        state.hands[seat] = 0
    twin._list_moves()
    return twin


def is_window(game: Game) -> bool:
    return bool(game._legal_codes) and game._legal_codes[0] == Verb.CONTINUE


def moves_of(game: Game, movers: int, seen: int) -> list[int]:
    """The legal moves of some seats that show no card outside the open hands. Closing a window is nobody's."""
    rules, state, hides = game._rules, game._state, seen != all_seats(cast(TableState, game._state))
    moves, verb, is_theirs = [], 0, False
    for code in game._legal_codes if movers else ():
        if code & 255 != verb:  # moves of one verb are all one seat's
            verb, is_theirs = code & 255, code != Verb.CONTINUE and has(movers, rules.seat_of(state, code))
        if is_theirs and not (hides and not rules.is_visible(state, code, seen)):
            moves.append(code)
    return moves
