"""Advice between players, and each player's own settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.i18n.vocabulary import SEAT
from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.online.pauses import seats_in_play
from vallum.tables.online.requests import Preferences
from vallum.tables.privacy import as_seen, mask, own_move
from vallum.tables.room import Goal
from vallum.tables.table import WORDS, Table
from vallum.tables.viewer import viewer_of


def active_person(table: Table) -> str | None:
    holder = table.stored.seats[cast(CardGameState, table.game.state).active].holder
    return holder if holder in table.room.people else None


def goal_now(table: Table) -> Goal:
    return table.room.goal if table.room.goal.turn == table.game.state.turn else Goal()


def must_keep_quiet(table: Table, person: str | None) -> bool:
    active = active_person(table)
    return table.room.by_invitation and active not in (None, person) and not goal_now(table).invites


def require_invitation(table: Table, person: str) -> None:
    if must_keep_quiet(table, person):
        raise RefusedError(WORDS.say("online.uninvited", name=table.room.people[active_person(table) or ""]))


def state_goal(table: Table, person: str, text: str, invites: bool) -> Table:
    seats_in_play(table, person)
    if active_person(table) != person:
        raise ForbiddenError(WORDS.say("online.not-active"))
    return table.with_room(goal=Goal(table.game.state.turn, text, invites))


def advised_seat(table: Table, person: str | None) -> int:
    """The seat to which this person could suggest a move, as a mask, or none."""
    if not table.playing or table.room.lobby or table.game.at_window or not table.seats_of(person):
        return 0
    holder = table.stored.seats[SEAT.read(table.deciding)].holder
    return mask([table.deciding or ""]) * (holder != person and holder in table.room.people)


def suggest(table: Table, person: str, moves: Sequence[str]) -> Table:
    """They are tried on the game as the person sees it, so that no guess finds out a card. No moves withdraws one."""
    seats_in_play(table, person)
    others = {who: suggested for who, suggested in table.room.suggestions.items() if who != person}
    if not moves:
        return table.with_room(suggestions=others)
    require_invitation(table, person)
    if not (mover := advised_seat(table, person)):
        raise RefusedError(WORDS.say("online.nobody-to-advise"))
    seen, written = viewer_of(table, person).hands, list[str]()
    game = as_seen(table.game, seen).copy()
    game.manual = True
    for typed in moves:
        if written and (game.awaiting != "decision" or game.steps[-1].seat == NONE):
            raise RefusedError(WORDS.say("table.past-reveal"))
        written.append(own_move(game, typed, mover, seen))
        game.play(written[-1])
    return table.with_room(suggestions=others | {person: tuple(written)})


def set_preferences(table: Table, person: str, wishes: Preferences) -> Table:
    """For one of the person's seats, or for all."""
    seats, room, talk = seats_in_play(table, person), table.room, table.stored.talk
    if wishes.seat is not None:
        if wishes.seat.strip().lower() not in seats:
            raise ForbiddenError(WORDS.say("table.not-your-seat"))
        seats = [wishes.seat.strip().lower()]
    if wishes.pauses is not None:
        room = replace(room, pauses={**room.pauses, **dict.fromkeys(seats, wishes.pauses)})
    if wishes.show_hand is not None:
        room = replace(room, shown=tuple(sorted({*room.shown} - {*seats} | {*seats * wishes.show_hand})))
    if wishes.always_allow is not None:
        kept = [subject for subject in talk.always if subject.split()[0] not in seats]
        allowed = [f"{seat} {kind}" for seat in seats for kind in dict.fromkeys(wishes.always_allow)]
        talk = replace(talk, always=(*kept, *allowed))
    return table.amended(room=room, talk=talk)
