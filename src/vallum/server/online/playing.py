"""Moves, undos and hints at an online table, and the consent that some of them need."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from vallum.coach.partners import requests_in
from vallum.coach.talk import Reply, Request
from vallum.core.bits import has
from vallum.core.codes import NONE
from vallum.core.game import Game
from vallum.core.words import SEAT
from vallum.games.common.state import Verb
from vallum.server.access import ForbiddenError
from vallum.server.online.sight import as_seen, is_private, is_window, moves_of, open_seats, own_seats
from vallum.server.online.waiting import is_held, pass_window, release, seats_in_play
from vallum.server.room import Proposal
from vallum.server.table import WORDS, RefusedError, Table
from vallum.server.tables import StaleError


def own_move(game: Game, typed: str, movers: int, seen: int) -> str:
    """Its notation, if it is a move of these seats. A refusal depends on no hand but the open ones."""
    rules, offered = game._rules, moves_of(game, movers, seen)
    code = rules.notation.read(typed, offered)
    if code in offered:
        return rules.notation.write(code)
    state = as_seen(game, seen)._state
    if (seat := rules.seat_of(state, code)) == NONE or has(movers, seat):
        rules.check(state, code)
    raise ForbiddenError(WORDS.say("table.not-your-seat"))


def _others(table: Table, person: str) -> list[str]:
    return [seat.seat for seat in table.stored.seats if seat.holder != person and seat.holder in table.room.people]


def _not_yet_allowed(table: Table, requests: Sequence[Request]) -> tuple[Request, ...]:
    talk = table.stored.talk.in_turn(table.game._state.turn)
    return tuple(request for request in requests if not talk.allows(request))


def _propose(
    table: Table,
    person: str,
    kind: Literal["moves", "undo", "hints"],
    waiting: tuple[Request, ...],
    moves: Sequence[str] = (),
) -> Table:
    """A question of the player whose turn it is cannot be pushed aside."""
    earlier = table.room.proposal
    if earlier and earlier.asker != person and table.deciding not in table.seats_of(person):
        raise RefusedError(WORDS.say("online.asking"))
    return table.with_room(proposal=Proposal(table.stored.edition, kind, person, waiting, tuple(moves)))


def _require_free(table: Table, person: str) -> None:
    if is_held(table) and person not in table.room.holding:
        raise RefusedError(WORDS.say("online.held", name=table.room.people[table.room.holding[0]]))


def play(table: Table, person: str, moves: Sequence[str], *, agreed: bool = False) -> Table:
    """Whoever suggested these very moves has agreed to them, and has shown any card that they name."""
    seats, first = seats_in_play(table, person), len(table.game._steps)
    if is_window(table.game) and len(moves) == 1 and table.game._rules.notation.read(moves[0]) == Verb.CONTINUE:
        return pass_window(table, person)
    _require_free(table, person)
    backers = [who for who, suggested in table.room.suggestions.items() if suggested == tuple(moves)]
    movers, seen = own_seats(table, person), open_seats(table, person)
    for backer in backers:
        seen |= own_seats(table, backer) * (len(moves) == 1 and moves[0].startswith("take "))
    made = release(table, person).play(person, moves, vet=lambda game, typed: own_move(game, typed, movers, seen))
    steps = list(takewhile(lambda step: step.seat != NONE, made.game._steps[first:]))
    asked = [seat for seat in _others(table, person) if not any(seat in table.seats_of(who) for who in backers)]
    mover = SEAT[steps[0].seat] if steps else seats[0]
    waiting = _not_yet_allowed(table, list(requests_in([it for step in steps for it in step.caused], mover, asked)))
    return made if agreed or not waiting else _propose(table, person, "moves", waiting, moves)


def undo(table: Table, person: str) -> Table:
    seats, undone = seats_in_play(table, person) if table.playing else table.seats_of(person), table.undo()
    if not seats:
        raise ForbiddenError(WORDS.say("online.no-seat"))
    _require_free(table, person)
    steps = table.game._steps[table.stored.marks[-1] :]
    movers = {SEAT.names.get(step.seat) for step in steps if step.code != Verb.CONTINUE}
    waiting = tuple(
        Request(seats[0], seat, "undo", "ask.undo", ()) for seat in _others(table, person) if seat in movers
    )
    return _propose(table, person, "undo", waiting) if waiting else undone


def hint_requests(table: Table, person: str) -> tuple[Request, ...]:
    """The yeses that hints still lack in this turn."""
    others = _others(table, person) if is_private(table) else []
    asker = next(iter(table.seats_of(person)), "")
    return _not_yet_allowed(table, [Request(asker, seat, "hints", "ask.hints", ("turn",)) for seat in others])


def ask_for_hints(table: Table, person: str) -> Table:
    """The asker's own yes goes with it."""
    talk = table.stored.talk.in_turn(table.game._state.turn)
    own = tuple(f"{seat} hints turn" for seat in seats_in_play(table, person))
    table = table.amended(talk=replace(talk, granted=tuple(dict.fromkeys(talk.granted + own))))
    return _propose(table, person, "hints", waiting) if (waiting := hint_requests(table, person)) else table


def question_id(table: Table, *, of_bot: bool) -> str:
    proposal = table.room.proposal
    return f"{table.stored.revision}.{0 if of_bot or not proposal else proposal.number}"


def reply(table: Table, person: str, question: str, answer: Reply) -> Table:
    """The asker's own no withdraws the question."""
    proposal, seats = table.room.proposal, table.seats_of(person)
    if table.stored.talk.asking and question == question_id(table, of_bot=True):
        return table.answer(person, answer)
    if not proposal or question != question_id(table, of_bot=False):
        raise StaleError(WORDS.say("online.no-question"))
    own = [request for request in proposal.waiting if request.seat in seats]
    if not own and (person, answer) != (proposal.asker, "no"):
        raise ForbiddenError(WORDS.say("table.not-asked"))
    if answer == "no":
        return table.with_room(proposal=None)
    talk = table.stored.talk.in_turn(table.game._state.turn)
    for request in own:
        if request.kind == "hints" or (answer == "always" and request.kind != "undo"):
            talk = replace(talk.answered(request, answer), asking=talk.asking)
    waiting = tuple(request for request in proposal.waiting if request not in own)
    table = table.amended(talk=talk).with_room(proposal=replace(proposal, waiting=waiting) if waiting else None)
    if waiting or proposal.kind == "hints":
        return table
    table = release(table, person)
    return table.undo() if proposal.kind == "undo" else play(table, proposal.asker, proposal.moves, agreed=True)
