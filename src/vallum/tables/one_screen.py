"""Who sees and moves at a table on one screen.

With private hands and several people, the screen shows a hand only once its holder asks to `look` at it.
"""

from collections.abc import Sequence

from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, mask_of
from vallum.tables.privacy import mask, moves_of, own_move, takes_from
from vallum.tables.table import HOST, Table


def open_seats(table: Table, look: str | None) -> int:
    if not table.is_private:
        return (1 << len(table.stored.seats)) - 1
    people = table.seats_of(HOST)
    return mask(people if len(people) == 1 else [seat for seat in people if seat == look])


def look_after_move(table: Table, look: str | None) -> str | None:
    """A hand is hidden again as soon as the game moves on to somebody else's decision."""
    return look if look == table.deciding else None


def moves_on_screen(table: Table, game: Match, seen: int) -> list[int]:
    """At a private table: the open hand's moves, the cards that it could hand over, and the closing of a window."""
    moves = [Verb.CONTINUE] * game.at_window + moves_of(game, seen, seen)
    if not has(seen, SEAT.read(table.deciding)) and table.deciding in table.seats_of(HOST):
        moves += [code for seat in range(len(table.stored.seats)) if has(seen, seat) for code in takes_from(game, seat)]
    return moves


def play(table: Table, look: str | None, moves: Sequence[str], *, rewind: int = 0, passing: bool = False) -> Table:
    seen = open_seats(table, look)

    def vet(game: Match, typed: str) -> str:
        offered = moves_on_screen(table, game, seen)
        code = game.rules.notation.read(typed, offered)
        return typed if code in offered else own_move(game, typed, seen, seen, givers=mask_of(table.partners.bots))

    if not table.is_private:
        return table.play(HOST, moves, rewind=rewind, passing=passing)
    return table.play(HOST, moves, passing=passing, vet=vet)
