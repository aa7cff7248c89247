"""Who may see, who may move, and for whom the game pauses, on one screen and online alike.

Sets of seats are bit masks. `privacy.py` works out what follows from them for a game's cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from vallum.coach.partners import is_played_freely
from vallum.engine.codes import kind_of
from vallum.engine.match import Match
from vallum.games.pandemic_family.presenter import CardGamePresenter
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, mask_of, members, size
from vallum.tables.presenting import presenter_of
from vallum.tables.privacy import mask, moves_of, own_move, takes_from
from vallum.tables.table import HOST, Table


@dataclass(frozen=True)
class Viewer:
    """Whoever is behind one screen or script. All that they are sent, and all that they play, passes through this."""

    table: Table
    holder: str | None
    """`None` for a watcher."""
    seats: int
    """The seats that it moves for now."""
    hands: int
    """The hands that it may see."""
    log: int
    """The seats whose cards its log may name."""
    witnessed: int
    """The seats whose cards it is shown as they move."""

    @property
    def private_hands(self) -> int | None:
        """The hands that a hint may rest on, or `None` if no hand is private."""
        return self.hands if self.table.is_private else None

    @property
    def sees_events(self) -> bool:
        """Whether any Event lies in the hands that it may see, or face up."""
        return bool(_events_held(self.table.game, self.hands))

    @property
    def _is_online(self) -> bool:
        return self.table.stored.room is not None

    def moves(self, game: Match | None = None) -> list[int]:
        """What it is offered, in the table's game or in one that has gone on from there."""
        table, game = self.table, game or self.table.game
        if not table.playing:
            return []
        if self._is_online:
            return [Verb.CONTINUE] * bool(self.seats and game.at_window) + moves_of(game, self.seats, self.hands)
        if not table.is_private:  # people at one screen may play the bots' Events too
            if not table.partners.bots:
                return game.legal_codes
            return [code for code in game.legal_codes if table.partners.leaves_to_people(game, code, table.stored.talk)]
        moves = [Verb.CONTINUE] * game.at_window + moves_of(game, self.seats, self.hands)
        if has(table.seats_held_by(self.holder) & ~self.seats, SEAT.read(table.deciding)):  # a card is handed over
            moves += [code for seat in members(self.seats) for code in takes_from(game, seat)]
        return moves

    def play(self, moves: Sequence[str], *, givers: int = 0, rewind: int = 0, passing: bool = False) -> Table:
        """The `givers` have agreed to hand over a card from a hidden hand, as bots always do."""
        table, is_shared = self.table, not self._is_online

        def vet(game: Match, typed: str) -> str:
            if is_shared and not table.is_private:
                return typed
            if is_shared and game.rules.notation.read(typed, offered := self.moves(game)) in offered:
                return typed
            return own_move(game, typed, self.seats, self.hands, givers=givers | mask_of(table.partners.bots))

        return table.play(self.holder, moves, rewind=0 if table.is_private else rewind, passing=passing, vet=vet)

    def seats_to_pause_for(self) -> int:
        """At a window, those of its seats that might play something, as far as anybody else can tell.

        Each player's preferences then say which windows they are waited for at.
        """
        table, game, own = self.table, self.table.game, self.table.seats_held_by(self.holder)
        if table.is_private:
            is_alone = not self._is_online and size(own) < 2  # so nobody learns anything from a pause
            return own if not is_alone or _events_held(game, own) or moves_of(game, own, own) else 0
        if not self._is_online:
            return _every_seat(table)
        one_of_each_verb = {kind_of(code): code for code in game.legal_codes}.values()
        events = (code for code in one_of_each_verb if is_played_freely(game, code))
        return own & mask_of({game.rules.seat_of(game.state, code) for code in events})


def _events_held(game: Match, seats: int) -> int:
    return cast(CardGamePresenter[Any], presenter_of(game.name)).events_held(game.state, seats)


def _every_seat(table: Table) -> int:
    return (1 << len(table.stored.seats)) - 1


def viewer_of(table: Table, holder: str | None, look: str | None = None) -> Viewer:
    """When several people with private hands share a screen, it shows only the hand that they ask to `look` at."""
    own, room = table.seats_held_by(holder), table.stored.room
    if not table.is_private:
        everyone = _every_seat(table)
        return Viewer(table, holder, own, hands=everyone, log=everyone, witnessed=everyone)
    if room:  # a hand that is shown tells what is in it now, but not where its earlier cards went
        return Viewer(table, holder, own, hands=own | mask(room.shown), log=own, witnessed=own)
    if size(own) == 1:
        return Viewer(table, holder, own, hands=own, log=own, witnessed=own)
    present = mask(seat for seat in table.seats_of(holder) if seat == look)
    return Viewer(table, holder, present, hands=present, log=0, witnessed=present)  # the log stays on the screen


def one_screen(table: Table, look: str | None = None) -> Viewer:
    """On one screen the host holds every person's seat."""
    return viewer_of(table, HOST, look)


def look_after_move(table: Table, look: str | None) -> str | None:
    """A hand is hidden again as soon as the game moves on to somebody else's decision."""
    return look if look == table.deciding else None


def hands_seen_by_bot(table: Table, seat: int) -> int:
    """Bots show each other their hands, which wins far more games. One that stands in for a person shows nothing."""
    room, shown = table.stored.room, mask_of(table.partners.bots)
    if room:
        standing_in = mask(seat for seat, holder in room.kept_for.items() if holder in room.people)
        shown = shown & ~standing_in | mask(room.shown)
    return bit(seat) | shown
