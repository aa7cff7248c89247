"""What a list of games says about an online table, beyond its summary. Anybody with the link may know all of it."""

from typing import cast

from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import size
from vallum.tables.online.pauses import waiting_for
from vallum.tables.table import Table
from vallum.tables.types.lists import Standing


def progress(table: Table) -> Standing:
    """`waiting` has the holder of each seat that has something to answer."""
    room, proposal = table.room, table.room.proposal
    asked = [request.seat for request in proposal.waiting] if proposal else []
    seats = [seat for seat in table.stored.seats if seat.seat in (*waiting_for(table), *asked)]
    return {
        "waiting": [{"holder": holder, "name": name} for holder, name in {s.holder: s.name for s in seats}.items()],
        "settled": None if room.lobby else size(cast(CardGameState, table.game.state).settled),
        "next_table": room.next_table,
    }
