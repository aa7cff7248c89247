"""All that a browser is sent about a table. Every part passes through the hands that its screen may show."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from vallum.coach.remarks import spoken
from vallum.core.bits import mask_of, size
from vallum.core.game import Game
from vallum.core.ruleset import Ruleset
from vallum.core.text import Catalogue
from vallum.core.words import SEAT
from vallum.games.common.state import Verb
from vallum.server.games import presenter_of
from vallum.server.games.presenter import Json
from vallum.server.table import Table


@lru_cache(maxsize=256)
def _words(rules: Ruleset[Any], names: tuple[str, ...]) -> Catalogue:
    seats = dict(zip(SEAT.names.values(), names, strict=False))
    return rules.catalogue.extended("vallum.coach").extended(
        "vallum.server.games", presenter_of(rules.name).names() | seats
    )


def words_of(table: Table) -> Catalogue:
    """The game's words, in which a seat goes by its player's name, or else by its role."""
    rules = table.game._rules
    roles = rules.roles(table.game._state)
    if not roles:
        return rules.catalogue
    names = (seat.name or rules.catalogue.name(role) for seat, role in zip(table.stored.seats, roles, strict=False))
    return _words(rules, tuple(names))


def _mask(seats: Iterable[str]) -> int:
    return mask_of(map(SEAT.read, seats))


def _news(game: Game, first: int, words: Catalogue, public: int, witnesses: int) -> list[Json]:
    """The `text` stays in the log for all to read; the arguments only drive the animation that its mover sees."""
    visible, state = game._rules.visible_happening, game._state
    return [
        {**visible(state, each, witnesses).as_json(), "step": step, "text": words.tell(visible(state, each, public))}
        for step, made in enumerate(game._steps[first:], start=first)
        for each in made.caused
    ]


def _picture(table: Table, game: Game, open_seats: Sequence[str], first: int, witnesses: Sequence[str]) -> Json:
    stored, words, outcome = table.stored, words_of(table), game.outcome
    position = game._rules.visible_position(game._state, _mask(open_seats))
    private = stored.settings.private_hands and table.playing
    return {
        "id": stored.id,
        "game": game.name,
        "revision": stored.revision,
        "status": stored.status,
        "settings": vars(stored.settings),
        "summary": stored.summary,
        "names": {seat.seat: words.name(seat.seat) for seat in stored.seats},
        "seed": None if table.playing else str(game.seed),
        "prompt": words.tell(game.prompt),
        "outcome": outcome and {"won": outcome.won, "reason": outcome.reason},
        "board": presenter_of(game.name).board(game, position),
        "follows_on": False,
        "news_from": first,
        "news": _news(game, first, words, 0 if private else _mask(open_seats), _mask(witnesses)),
        "deciding": None,
        "controls": None,
        "undo": None,
        "bots": None,
    }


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


def scene(table: Table, holder: str, *, after: int | None = None, look: str | None = None) -> Json:
    """The table now. A browser that has seen revision `after` is sent only the news since, if that is known."""
    game, open_seats = table.game, table.open_seats(holder, look)
    first, witnesses, follows_on = 0, open_seats, False
    if after == table.stored.revision:
        first = len(game._steps)
    elif after == table.stored.revision - 1 and table.changed_from is not None:
        first, follows_on = table.changed_from, True
        moved = [SEAT.names.get(step.seat) for step in game._steps[first : first + 1]]
        witnesses = [*open_seats, *(seat for seat in table.seats_of(holder) if seat in moved)]
    picture = _picture(table, game, open_seats, first, witnesses) | {
        "undo": table.undo_kind(),
        "follows_on": follows_on,
    }
    if table.playing:
        shown = _mask(open_seats)
        movers = shown & _mask(table.seats_run_by(holder))
        hides_nothing = size(movers) == len(table.stored.seats)
        moves = game._legal_codes if hides_nothing else game._visible_codes(movers, shown)
        if (partners := table.partners).bots:
            talk, window = table.stored.talk, game._legal_codes[0] == Verb.CONTINUE
            moves = [code for code in moves if partners.leaves_to_people(game, code, talk)]
            if window and Verb.CONTINUE not in moves:  # which gives no card away, whoever's turn it is
                moves.insert(0, Verb.CONTINUE)
            picture["bots"] = _bots(table)
        controls = presenter_of(game.name).controls(game, moves, shown, words_of(table))
        picture |= {"deciding": table.deciding, "controls": controls}
    return picture


def replay_scene(table: Table, stop: int) -> Json:
    """A game that is over, at one stop of its replay, with the whole log up to there."""
    stops = table.replay_stops()
    stop = min(stop, len(stops) - 1)
    seats = [seat.seat for seat in table.stored.seats]
    picture = _picture(table, table.game_at(stops[stop]), seats, 0, seats)
    return picture | {"replay": {"stop": stop, "stops": len(stops), "previous_step": stops[max(stop - 1, 0)]}}
