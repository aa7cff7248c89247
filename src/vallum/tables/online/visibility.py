"""Which seats one person at an online table moves for, and which hands they may see."""

from vallum.jit.bits import mask_of
from vallum.tables.privacy import mask
from vallum.tables.table import Table


def own_seats(table: Table, person: str | None) -> int:
    return mask_of(place for place, seat in enumerate(table.stored.seats) if seat.holder == person)


def open_seats(table: Table, person: str | None) -> int:
    if not table.is_private:
        return (1 << len(table.stored.seats)) - 1
    return own_seats(table, person) | mask(table.room.shown)
