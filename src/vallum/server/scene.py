"""All that a browser is sent about a table. Every part passes through the hands that its screen may show."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from starlette.responses import PlainTextResponse

from vallum.coach.chores import chores
from vallum.coach.lessons import Lesson
from vallum.coach.remarks import spoken
from vallum.core.bits import mask_of, size
from vallum.core.errors import IllegalMoveError
from vallum.core.game import Game
from vallum.core.ruleset import Ruleset
from vallum.core.text import LANGUAGE, Catalogue
from vallum.core.words import SEAT
from vallum.games.common.state import Verb
from vallum.server.games import presenter_of
from vallum.server.games.presenter import Json, option
from vallum.server.table import RefusedError, Table


@lru_cache(maxsize=1024)
def _words(rules: Ruleset[Any], roles: tuple[str, ...], given: tuple[str, ...], language: str) -> Catalogue:
    names = (
        name if name and given.count(name) == 1 else f"{name} ({role})" if name else role
        for name, role in zip(given, map(rules.catalogue.name, roles), strict=False)
    )
    seats = dict(zip(SEAT.names.values(), names, strict=False))
    words = rules.catalogue.extended("vallum.coach")
    return words.extended("vallum.server.games", presenter_of(rules.name).names() | seats) if roles else words


def words_of(table: Table) -> Catalogue:
    """The game's words, in which a seat goes by its player's name, or else by its role."""
    rules, given = table.game._rules, tuple(seat.name for seat in table.stored.seats)
    return _words(rules, tuple(rules.roles(table.game._state) or ()), given, LANGUAGE.get())


@contextmanager
def in_own_words(table: Table) -> Iterator[None]:
    """Refuse a move with the players' names."""
    try:
        yield
    except IllegalMoveError as refusal:
        raise RefusedError(words_of(table).tell(refusal.reason)) from None


def record_of(table: Table) -> PlainTextResponse:
    game = table.require_over().game
    return PlainTextResponse(
        game.record(with_seed=not table.stored.settings.companion),
        headers={"Content-Disposition": f'attachment; filename="{game.name}.txt"'},
    )


def _mask(seats: Iterable[str]) -> int:
    return mask_of(map(SEAT.read, seats))


def news(game: Game, first: int, words: Catalogue, public: int, witnesses: int) -> list[Json]:
    """The `text` stays in the log for all to read; the arguments only drive the animation that its mover sees."""
    visible, state = game._rules.visible_happening, game._state
    return [
        {**visible(state, each, witnesses).as_json(), "step": step, "text": words.tell(visible(state, each, public))}
        for step, made in enumerate(game._steps[first:], start=first)
        for each in made.caused
    ]


def heading(table: Table, game: Game) -> Json:
    stored, outcome = table.stored, game.outcome
    return {
        "id": stored.id,
        "game": game.name,
        "revision": stored.revision,
        "status": stored.status,
        "seed": None if table.playing or stored.settings.companion else str(game.seed),
        "prompt": words_of(table).tell(game.prompt),
        "outcome": outcome and {"won": outcome.won, "reason": outcome.reason},
    }


def picture(table: Table, game: Game, open_seats: int, first: int, readers: int, witnesses: int) -> Json:
    stored, words = table.stored, words_of(table)
    return heading(table, game) | {
        "settings": vars(stored.settings),
        "summary": stored.summary,
        "names": {seat.seat: words.name(seat.seat) for seat in stored.seats},
        "board": presenter_of(game.name).board(game, game._rules.visible_position(game._state, open_seats)),
        "follows_on": False,
        "news_from": first,
        "news": news(game, first, words, readers, witnesses),
        "deciding": None,
        "controls": None,
        "undo": None,
        "bots": None,
    }


def first_news(table: Table, after: int | None) -> tuple[int, bool]:
    """The first step that is new to somebody who saw revision `after`, and whether it follows on from just that."""
    if after == table.stored.revision:
        return len(table.game._steps), False
    if after == table.stored.revision - 1 and table.changed_from is not None:
        return table.changed_from, True
    return 0, False


def _bots(table: Table) -> Json:
    talk, words = table.stored.talk, words_of(table)
    return {
        "levels": {SEAT[seat]: level for seat, level in table.partners.bots.items()},
        "due": None if table.bot_due is None else SEAT[table.bot_due],
        "lent": talk.lent,
        "speaker": talk.speaker,
        "intent": spoken(words, talk.intent),
        "shallow": talk.shallow,
        "asking": talk.asking
        and {"seat": talk.asking.asker, "kind": talk.asking.kind, "text": talk.asking.question(words)},
        "always": bool(talk.always),
    }


def _for_a_real_table(table: Table) -> Json:
    """What to do on the board since a person's last entry, and what may be entered next, the likeliest first."""
    game, marks = table.game, table.stored.marks
    since = [each for step in game._steps[marks[-1] if marks else 0 :] for each in step.caused]
    chances = sorted(game._chance_codes().items() if table.playing else (), key=lambda outcome: -outcome[1])
    return {
        "chores": list(chores(game.name, since, words_of(table))),
        "entry": [option(game._rules, code) | {"chance": chance} for code, chance in chances] or None,
    }


def _beat(lesson: Lesson, game: Game) -> Json:
    (beat, moves), rules = lesson.place(game), game._rules
    return {
        "beat": beat,
        "beats": len(lesson.beats),
        "idea": lesson.say(beat, "idea"),
        "task": lesson.say(beat, "task") if moves else None,
        "moves": [option(rules, rules.notation.read(move)) for move in moves],
    }


def scene(table: Table, holder: str, *, after: int | None = None, look: str | None = None) -> Json:
    """The table now. A browser that has seen revision `after` is sent only the news since, if that is known."""
    game, shown, (first, follows_on) = table.game, _mask(table.open_seats(holder, look)), first_news(table, after)
    moved = [SEAT.names.get(step.seat) for step in game._steps[first : first + follows_on]]
    witnesses = shown | _mask(seat for seat in table.seats_of(holder) if seat in moved)
    readers = 0 if table.stored.settings.private_hands and table.playing else shown
    found = picture(table, game, shown, first, readers, witnesses) | {
        "undo": table.undo_kind(),
        "follows_on": follows_on,
    }
    if (lesson := table.lesson) and table.stored.status != "abandoned":
        found["lesson"] = _beat(lesson, game)
    if table.stored.settings.companion:
        found |= _for_a_real_table(table)
    if table.playing and game.awaiting == "chance":
        found["bots"] = _bots(table) if table.partners.bots else None
    elif table.playing:
        movers = shown & _mask(table.seats_run_by(holder))
        hides_nothing = size(movers) == len(table.stored.seats)
        moves = game._legal_codes if hides_nothing else game._visible_codes(movers, shown)
        if (partners := table.partners).bots:
            talk, window = table.stored.talk, game._legal_codes[0] == Verb.CONTINUE
            moves = [code for code in moves if partners.leaves_to_people(game, code, talk)]
            if window and Verb.CONTINUE not in moves:  # which gives no card away, whoever's turn it is
                moves.insert(0, Verb.CONTINUE)
            found["bots"] = _bots(table)
        controls = presenter_of(game.name).controls(game, moves, shown, words_of(table))
        found |= {"deciding": table.deciding, "controls": controls}
    return found


def scene_at(table: Table, step: int) -> Json:
    """A game that is over, before one of its decisions."""
    seats = (1 << len(table.stored.seats)) - 1
    return picture(table, table.game_at(step), seats, 0, seats, seats) | {"moment": step}
