"""Moves and undos at an online table, and the consent that some of them need."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from vallum.coach.partners import requests_in
from vallum.coach.talk import WHOLE_TURN, Reply, Request
from vallum.engine.codes import NONE
from vallum.engine.options import read_name
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.vocabulary import SEAT, squash
from vallum.jit.bits import bit
from vallum.tables.errors import ForbiddenError, RefusedError, StaleError
from vallum.tables.online.pauses import is_held, pass_window, release, seats_in_play
from vallum.tables.presenting.presenter import option
from vallum.tables.privacy import giver_to_ask, of_one_verb, possible_takes
from vallum.tables.room import Proposal
from vallum.tables.table import WORDS, Table
from vallum.tables.viewer import viewer_of


def _others(table: Table, person: str) -> list[str]:
    return [seat.seat for seat in table.stored.seats if seat.holder != person and seat.holder in table.room.people]


def _not_yet_allowed(table: Table, requests: Sequence[Request]) -> tuple[Request, ...]:
    talk = table.stored.talk.in_turn(table.game.state.turn)
    return tuple(request for request in requests if not talk.allows(request))


def _propose(
    table: Table,
    person: str,
    kind: Literal["moves", "card", "undo"],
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


def _ask_for_card(table: Table, person: str, giver: int, takes: Sequence[int]) -> Table:
    """The holder is always asked, whether or not they hold such a card."""
    rules = table.game.rules
    cards = (option(rules, takes[0])["card"],) if len(takes) == 1 else ()
    request = Request(table.deciding or "", SEAT[giver], "card", "ask.take" if cards else "ask.any-card", cards)
    return _propose(table, person, "card", (request,), list(map(rules.notation.write, takes)))


def ask_for_any_card(table: Table, person: str, typed_seat: str, verb: str | None = None) -> Table:
    giver = read_name("seat", SEAT.subset("seat", (1 << len(table.stored.seats)) - 1), typed_seat)
    is_deciding = table.deciding in seats_in_play(table, person)
    _require_free(table, person)
    possible = possible_takes(table.game, viewer_of(table, person).hands) if is_deciding else {}
    takes = of_one_verb(table.game, possible.get(giver, ()), verb)
    if not takes or SEAT[giver] not in _others(table, person):
        raise RefusedError(WORDS.say("online.nobody-to-ask"))
    return _ask_for_card(table, person, giver, takes)


def cards_to_hand_over(table: Table) -> dict[str, str]:
    """The cards that would grant the open request for one, each with its move. This is for their holder's eyes."""
    game, proposal = table.game, table.room.proposal
    codes = map(game.rules.notation.read, proposal.moves if proposal and proposal.kind == "card" else ())
    options = (option(game.rules, code) for code in codes if code in game.legal_codes)
    return {each["card"]: each["moves"][0] for each in options}


def play(table: Table, person: str, moves: Sequence[str], *, agreed: bool = False) -> Table:
    """Whoever suggested these very moves has agreed to them, and has shown any card that they name."""
    game, seats, first = table.game, seats_in_play(table, person), len(table.game.steps)
    seen, givers = viewer_of(table, person).hands, 0
    only = game.rules.notation.read(moves[0]) if len(moves) == 1 else NONE
    if game.at_window and only == Verb.CONTINUE:
        return pass_window(table, person)
    _require_free(table, person)
    backers = [who for who, suggested in table.room.suggestions.items() if suggested == tuple(moves)]
    if only != NONE and table.deciding in seats and (giver := giver_to_ask(game, only, seen)) is not None:
        if agreed or table.stored.seats[giver].holder in backers:
            givers |= bit(giver)
        elif SEAT[giver] in _others(table, person):
            return _ask_for_card(table, person, giver, [only])
    made = viewer_of(release(table, person), person).play(moves, givers=givers)
    steps = list(takewhile(lambda step: step.seat != NONE, made.game.steps[first:]))
    asked = [seat for seat in _others(table, person) if not any(seat in table.seats_of(who) for who in backers)]
    mover = SEAT[steps[0].seat] if steps else seats[0]
    codes, happenings = [step.code for step in steps], [each for step in steps for each in step.caused]
    waiting = _not_yet_allowed(table, list(requests_in(game, codes, happenings, mover, asked)))
    if waiting and not agreed:
        return _propose(table, person, "moves", waiting, moves)
    talk = made.stored.talk.in_turn(game.state.turn)
    lasting = tuple(grant for request in waiting if WHOLE_TURN in request.things for grant in request.grants)
    return made.saying(replace(talk, granted=talk.granted + lasting)) if lasting else made


def undo(table: Table, person: str) -> Table:
    seats, undone = seats_in_play(table, person) if table.playing else table.seats_of(person), table.undo()
    if not seats:
        raise ForbiddenError(WORDS.say("online.no-seat"))
    _require_free(table, person)
    steps = table.game.steps[table.stored.marks[-1] :]
    movers = {SEAT.names.get(step.seat) for step in steps if step.code != Verb.CONTINUE}
    waiting = tuple(
        Request(seats[0], seat, "undo", "ask.undo", ()) for seat in _others(table, person) if seat in movers
    )
    return _propose(table, person, "undo", waiting) if waiting else undone


def question_id(table: Table, *, of_bot: bool) -> str:
    proposal = table.room.proposal
    return f"{table.stored.revision}.{0 if of_bot or not proposal else proposal.number}"


def _handed_over(table: Table, typed: str | None) -> tuple[str, ...]:
    """The move that a yes to a request for a card makes. There is none if its holder has no such card."""
    moves = cards_to_hand_over(table)
    named = [move for card, move in moves.items() if typed is None or squash(card) == squash(typed)]
    if moves and len(named) != 1:
        raise RefusedError(WORDS.say("online.which-card"))
    return tuple(named)


def reply(table: Table, person: str, question: str, answer: Reply, card: str | None = None) -> Table:
    """The asker's own no withdraws the question."""
    proposal, seats = table.room.proposal, table.seats_of(person)
    if table.stored.talk.asking and question == question_id(table, of_bot=True):
        return table.answer(person, answer)
    if not proposal or question != question_id(table, of_bot=False):
        raise StaleError(WORDS.say("online.no-question"))
    own = [request for request in proposal.waiting if request.seat in seats]
    if not own and (person, answer) != (proposal.asker, "no"):
        raise ForbiddenError(WORDS.say("table.not-asked"))
    moves = _handed_over(table, card) if proposal.kind == "card" and answer != "no" else proposal.moves
    if answer == "no" or (proposal.kind == "card" and not moves):
        return table.with_room(proposal=None)
    talk = table.stored.talk.in_turn(table.game.state.turn)
    for request in own:
        if answer == "always" and request.can_be_always_allowed:
            talk = replace(talk.answered(request, answer), asking=talk.asking)
    waiting = tuple(request for request in proposal.waiting if request not in own)
    table = table.amended(talk=talk).with_room(proposal=replace(proposal, waiting=waiting) if waiting else None)
    if waiting:
        return table
    table = release(table, person)
    return table.undo() if proposal.kind == "undo" else play(table, proposal.asker, moves, agreed=True)
