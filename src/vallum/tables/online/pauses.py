"""Whom the game waits for out of turn: at a window, after "hold on", and for an answer."""

import time
from typing import Any, cast

from vallum.games.pandemic_family.presenter import CardGamePresenter
from vallum.games.pandemic_family.rules.state import Verb
from vallum.jit.bits import has
from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.presenting import presenter_of
from vallum.tables.room import Pauses
from vallum.tables.table import WORDS, Table
from vallum.tables.viewer import viewer_of

LONG_COUNTDOWN = 4  # times the pace: enough to see the cards that were drawn, and to say "hold on"


def seats_in_play(table: Table, person: str) -> list[str]:
    if not (seats := table.require_playing().require_dealt().seats_of(person)):
        raise ForbiddenError(WORDS.say("online.no-seat"))
    return seats


def _matters(table: Table) -> bool:
    game = table.game
    return cast(CardGamePresenter[Any], presenter_of(game.name)).window_matters(game, game.state)


def pauses_of(table: Table, seat: str) -> Pauses:
    """With private hands the game stops for nobody who has not asked, as it cannot stop for holders alone."""
    return table.room.pauses.get(seat, "none" if table.stored.settings.private_hands else "matters")


def countdown(table: Table) -> float:
    """The seconds for which a window stays open if nobody is waited for. No hand bears on it."""
    return table.room.pace * (LONG_COUNTDOWN if table.is_private and _matters(table) else 1)


def waited_for_at_window(table: Table) -> list[str]:
    """With private hands, a seat that asked to be waited for is waited for whatever it holds."""
    game, room = table.game, table.room
    if not game.at_window:
        return []
    stops = ("all", "matters") if _matters(table) else ("all",)
    return [
        seat.seat
        for place, seat in enumerate(table.stored.seats)
        if seat.holder in room.people and seat.seat not in room.passed and pauses_of(table, seat.seat) in stops
        if has(viewer_of(table, seat.holder).seats_to_pause_for(), place)
    ]


def waiting_for(table: Table) -> list[str]:
    room = table.room
    if not table.playing or room.lobby:
        return []
    if room.holding:
        return [seat for person in room.holding for seat in table.seats_of(person)]
    if asking := table.stored.talk.asking:
        return [asking.seat]
    if room.proposal and room.proposal.kind != "undo":
        return list(dict.fromkeys(request.seat for request in room.proposal.waiting))
    return waited_for_at_window(table) if table.game.at_window else [table.deciding or ""]


def is_held(table: Table) -> bool:
    return bool(table.room.holding) and not table.game.rules.is_mid_move(table.game.state)


def bot_due(table: Table) -> int | None:
    has_passed = table.game.at_window and table.stored.talk.passed
    return None if table.room.lobby or has_passed or is_held(table) else table.bot_due


def window_may_close(table: Table) -> bool:
    if not table.playing or table.room.lobby or not table.game.at_window:
        return False
    return not (is_held(table) or table.stored.talk.asking or waited_for_at_window(table)) and bot_due(table) is None


def close_window(table: Table) -> Table:
    game = table.game.copy()
    game.play(game.move_of(Verb.CONTINUE))
    return table.moved(game, table.stored.marks, len(table.game.steps))


def release(table: Table, person: str) -> Table:
    holding = table.room.holding
    return table.with_room(holding=tuple(each for each in holding if each != person)) if person in holding else table


def pass_window(table: Table, person: str) -> Table:
    """With private hands anybody might hold an Event, so only a pass by all cuts the countdown short."""
    passed = release(table, person).with_room(passed=tuple(sorted({*table.room.passed, *seats_in_play(table, person)})))
    people = {seat.seat for seat in table.stored.seats if seat.holder in table.room.people}
    may_hurry = not table.is_private or people <= {*passed.room.passed}
    return close_window(passed) if may_hurry and window_may_close(passed) else passed


def hold(table: Table, person: str) -> Table:
    seats, room = seats_in_play(table, person), table.room
    if room.overruled:
        raise RefusedError(WORDS.say("online.overruled"))
    passed = tuple(seat for seat in room.passed if seat not in seats)
    holding = tuple(dict.fromkeys([*room.holding, person]))
    return table.with_room(holding=holding, passed=passed, held_since=room.held_since or time.time())


def patience_left(table: Table) -> float | None:
    """Until the others may go on without those who are waited for out of turn, if any are."""
    if not table.playing or not (table.room.holding or table.stored.talk.asking or waited_for_at_window(table)):
        return None
    return max(0.0, max(table.stored.updated, table.room.held_since) + table.room.patience - time.time())


def go_on(table: Table, person: str) -> Table:
    if person != table.room.host or table.room.lobby:
        seats_in_play(table, person)
    if (left := patience_left(table)) is None:
        raise RefusedError(WORDS.say("online.nobody-late"))
    if left > 0:
        raise RefusedError(WORDS.say("online.patience", seconds=round(left) or 1))
    talk = table.stored.talk
    talk = talk.answered(talk.asking, "no") if talk.asking else talk
    everybody = tuple(seat.seat for seat in table.stored.seats)
    return table.amended(talk=talk).with_room(holding=(), passed=everybody, overruled=True)
