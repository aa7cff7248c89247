"""All that anybody is sent about an online table."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from pydantic_core import to_json

from vallum.coach.talk import Request
from vallum.games.pandemic_family.presenter import CardGamePresenter
from vallum.games.pandemic_family.rules.state import Verb
from vallum.games.pandemic_family.types import CardGameBoard
from vallum.i18n.catalogue import LANGUAGE
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has
from vallum.tables.advice import in_words
from vallum.tables.online.pauses import bot_due, countdown, patience_left, pauses_of, waiting_for
from vallum.tables.online.playing import cards_to_hand_over, question_id
from vallum.tables.online.talking import advised_seat, goal_now, must_keep_quiet
from vallum.tables.presenting import presenter_of
from vallum.tables.presenting.presenter import option
from vallum.tables.privacy import as_seen, moves_of
from vallum.tables.scene import board_of, bots_at_work, controls_for, first_news, heading, news, picture, words_of
from vallum.tables.table import BOT, Table
from vallum.tables.types.online import LobbyScene, OnlineTableScene, Question, RoomPart, RoomView, Scene, SuggestionView
from vallum.tables.types.presenter import TurnControls
from vallum.tables.types.scene import Summary, TableScene, TableSettings
from vallum.tables.viewer import Viewer, viewer_of

T = TypeVar("T")
_EDITIONS_KEPT = 192  # enough for a backlog of moves, which would otherwise all be written twice
_KEPT_OF_AN_EDITION = 24  # more than a full table needs; clients can ask for any number of different scenes


@lru_cache(maxsize=_EDITIONS_KEPT)
def _made_for(table_id: str, edition: int, language: str) -> dict[object, Any]:
    return {}


def _once(make: Callable[[], T], table: Table, *key: object) -> T:
    """The latest few things are kept, as those at one table are sent much the same, and a mover all of it twice."""
    made = _made_for(table.stored.id, table.stored.edition, LANGUAGE.get())
    if key not in made:
        if len(made) >= _KEPT_OF_AN_EDITION:
            made.clear()
        made[key] = make()
    found: T = made[key]
    return found


def _questions(table: Table, person: str | None) -> list[Question]:
    """A question can name a card, so only its two parties get its words."""
    proposal, asking = table.room.proposal, table.stored.talk.asking
    asked: list[tuple[Request, bool]] = [(asking, True)] if asking and table.playing else []
    asked += [(request, False) for request in proposal.waiting] if proposal else []
    if not asked:
        return []
    own, words = table.seats_of(person), words_of(table)
    is_for_card = bool(proposal and proposal.kind == "card")
    return [
        {
            "id": question_id(table, of_bot=of_bot),
            "kind": request.kind,
            "asker": request.asker,
            "seat": request.seat,
            "text": request.question(words) if request.seat in own or request.asker in own else None,
            "cards": list(cards_to_hand_over(table)) if is_for_card and not of_bot and request.seat in own else None,
        }
        for request, of_bot in asked
    ]


def _counts_down(table: Table) -> bool:
    return table.is_private and not table.room.lobby and table.game.at_window and not waiting_for(table)


def _suggestion(table: Table, by: str, moves: tuple[str, ...]) -> SuggestionView:
    rules, words = table.game.rules, words_of(table)
    codes = list(map(rules.notation.read, moves))
    text = words.say("between.items").join(in_words(rules, words, [code], table.deciding or "") for code in codes)
    return {"by": by, "moves": moves, "text": text, "city": option(rules, codes[-1]).get("city")}


def _suggestions(table: Table, person: str | None) -> list[SuggestionView]:
    """A suggestion can name a private card, so with private hands only its two parties get it."""
    if not table.room.suggestions:
        return []
    is_for_all = not table.is_private or table.deciding in table.seats_of(person)
    return [_suggestion(table, by, moves) for by, moves in table.room.suggestions.items() if is_for_all or by == person]


def _public_room(table: Table) -> RoomView:
    """Without what depends on the reader."""
    room, game, goal = table.room, table.game, goal_now(table)
    roles = None if room.lobby else game.rules.roles(game.state)
    return {
        "you": None,
        "host": room.host,
        "next_table": room.next_table,
        "lobby": room.lobby,
        "people": room.people,
        "seats": [
            {
                "seat": seat.seat,
                "person": seat.holder if seat.holder in room.people else None,
                "bot": seat.holder.removeprefix(BOT) if seat.holder.startswith(BOT) else None,
                "role": roles[place] if roles else room.roles.get(seat.seat),
                "pauses": pauses_of(table, seat.seat),
                "kept_for": room.kept_for.get(seat.seat),
                "shows_hand": seat.seat in room.shown,
                "always_allow": [each.split()[1] for each in table.stored.talk.always if each.startswith(seat.seat)],
            }
            for place, seat in enumerate(table.stored.seats)
        ],
        "waiting_for": waiting_for(table),
        "holding": room.holding if table.playing else [],
        "patience_left": None if room.lobby else patience_left(table),
        "countdown": countdown(table) if _counts_down(table) else None,
        "passed": room.passed,
        "questions": [],
        "suggestions": [],
        "advice_by_invitation": room.by_invitation,
        "goal": {"text": goal.text, "invites": goal.invites} if goal.text else None,
    }


def _shared_room(table: Table) -> RoomView:
    return _once(lambda: _public_room(table), table, "room")


def _room_part(table: Table, person: str | None) -> RoomPart:
    shared = _shared_room(table)
    room = shared | {
        "you": person if person in table.room.people else None,
        "patience_left": shared["patience_left"] and patience_left(table),
        "questions": _questions(table, person),
        "suggestions": _suggestions(table, person),
    }
    return {"edition": table.stored.edition, "room": room}


def _for_scripts(table: Table, person: str | None, first: int) -> Scene:
    game, viewer = table.game, viewer_of(table, person)
    return {
        **heading(table, game),
        **_room_part(table, person),
        "position": game.rules.visible_position(game.state, viewer.hands),
        "moves": list(map(game.rules.notation.write, viewer.moves())),
        **news(viewer, game, first),
    }


def _controls(viewer: Viewer) -> TurnControls:
    """All who are waiting, and have the same moves and see the same hands, get the same controls."""
    table, moves = viewer.table, viewer.moves()
    if has(viewer.seats, SEAT.read(table.deciding)):
        return controls_for(viewer, moves)
    if table.is_private and moves in ([], [Verb.CONTINUE]) and not viewer.sees_events:
        viewer = replace(viewer, hands=0)  # no card bears on them
    return _once(lambda: controls_for(viewer, moves), table, "controls", viewer.hands, *moves)


def _picture(viewer: Viewer, first: int) -> TableScene:
    """With private hands, the board that shows none is made once, and each viewer's hands are added to it."""
    table, game = viewer.table, viewer.table.game
    if not table.is_private:
        return picture(viewer, game, first)
    public = cast(CardGameBoard, _once(lambda: board_of(game, 0), table, "board"))
    presenter = cast(CardGamePresenter[Any], presenter_of(game.name))
    return picture(viewer, game, first, presenter.with_hands(public, game.state, viewer.hands))


def _own_part(viewer: Viewer, follows_on: bool, suggesting: bool = False) -> dict[str, Any]:
    """What the page's scene has beyond the `picture`, which is the same for all who see the same cards."""
    table, person, game = viewer.table, viewer.holder, viewer.table.game
    advised = advised_seat(table, person)
    found = {
        **_room_part(table, person),
        "follows_on": follows_on,
        "deciding": None,
        "controls": None,
        "undo": table.undo_kind() if viewer.seats else None,
        "bots": bots_at_work(table, bot_due(table)) if table.partners.bots else None,
        "advice": {
            "may_suggest": bool(advised),
            "suggesting": suggesting and bool(advised),
            "uninvited": must_keep_quiet(table, person),
        },
    }
    if not table.playing:
        return found
    found["deciding"] = table.deciding
    if suggesting and advised:
        moves = [
            code for code in moves_of(as_seen(game, viewer.hands), advised, viewer.hands) if code in game.legal_codes
        ]
        found["controls"] = controls_for(replace(viewer, seats=advised), moves, may_ask=False)
    elif viewer.seats:
        found["controls"] = _controls(viewer)
    return found


def _written_for_page(table: Table, person: str | None, after: int | None) -> str:
    """The picture is kept as text, so it is encoded once, and the garbage collector need not walk through it."""
    viewer, (first, follows_on) = viewer_of(table, person), first_news(table, after)
    own = _own_part(viewer, follows_on)

    def written_picture() -> bytes:
        return to_json({name: part for name, part in _picture(viewer, first).items() if name not in own})

    shared = _once(written_picture, table, "picture", viewer.hands, viewer.log, viewer.witnessed, first)
    return b",".join([shared[:-1], to_json(own)[1:]]).decode()


def scene(
    table: Table, person: str | None, after: int | None, *, for_page: bool, suggesting: bool = False
) -> LobbyScene | OnlineTableScene | Scene:
    """Nothing of a lobby's deal is in it."""
    stored, (first, follows_on) = table.stored, first_news(table, after)
    if table.room.lobby:
        return LobbyScene(
            id=stored.id,
            game=table.game.name,
            revision=stored.revision,
            status=stored.status,
            settings=cast(TableSettings, vars(stored.settings)),
            summary=cast(Summary, stored.summary),
            **_room_part(table, person),
        )
    if for_page:
        viewer = viewer_of(table, person)
        return cast(OnlineTableScene, {**_picture(viewer, first), **_own_part(viewer, follows_on, suggesting)})
    return _for_scripts(table, person, first)


def written_scene(table: Table, person: str | None, after: int | None, *, for_page: bool) -> str:
    """`scene`, as JSON."""

    def written() -> str:
        if for_page and not table.room.lobby:
            return _written_for_page(table, person, after)
        return to_json(scene(table, person, after, for_page=for_page)).decode()

    is_timed = _shared_room(table)["patience_left"] is not None
    return _once(written, table, "scene", person, after, for_page, is_timed and int(time.time()))
