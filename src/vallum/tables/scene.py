"""All that a browser is sent about a table. Every part passes through the hands that its screen may show."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, cast

from vallum.coach.remarks import spoken
from vallum.coach.talk import Talk
from vallum.coach.tutorials import Tutorial
from vallum.core.errors import IllegalMoveError
from vallum.engine.match import Match
from vallum.engine.ruleset import Ruleset
from vallum.games.pandemic_family.presenter import CardGamePresenter
from vallum.i18n.catalogue import LANGUAGE, Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has
from vallum.tables.companion.scene import companion_part
from vallum.tables.errors import RefusedError
from vallum.tables.presenting import presenter_of
from vallum.tables.presenting.presenter import option
from vallum.tables.privacy import as_seen, possible_takes, step_numbers
from vallum.tables.table import Table
from vallum.tables.types.presenter import GamePart, TurnControls
from vallum.tables.types.scene import Beat, BotTalk, Heading, NewsItem, NewsPart, Summary, TableScene, TableSettings
from vallum.tables.viewer import Viewer, one_screen


@lru_cache(maxsize=1024)
def _words(rules: Ruleset[Any], roles: tuple[str, ...], given: tuple[str, ...], language: str) -> Catalogue:
    names = (
        name if name and given.count(name) == 1 else f"{name} ({role})" if name else role
        for name, role in zip(given, map(rules.catalogue.name, roles), strict=False)
    )
    seats = dict(zip(SEAT.names.values(), names, strict=False))
    words = rules.catalogue.extended("vallum.coach")
    return words.extended("vallum.tables.presenting", presenter_of(rules.name).names() | seats) if roles else words


def _roles(game: Match) -> tuple[str, ...]:
    return tuple(game.rules.roles(game.state) or ())


def words_of(table: Table, roles: tuple[str, ...] | None = None) -> Catalogue:
    """The game's words, in which a seat goes by its player's name, or else by its role: by default, its latest."""
    given = tuple(seat.name for seat in table.stored.seats)
    return _words(table.game.rules, roles or _roles(table.game), given, LANGUAGE.get())


@contextmanager
def in_own_words(table: Table) -> Iterator[None]:
    """Refuse a move with the players' names."""
    try:
        yield
    except IllegalMoveError as refusal:
        raise RefusedError(words_of(table).tell(refusal.reason)) from None


def news(viewer: Viewer, game: Match, first: int) -> NewsPart:
    """The `text` stays in the log for all to read; the arguments only drive the animation that its mover sees."""
    visible, state, numbers = game.rules.visible_happening, game.state, step_numbers(game)
    first, roles, presenter = bisect_left(numbers, numbers[first]), _roles(game), presenter_of(game.name)
    words, latest_first = words_of(viewer.table, roles), []
    for place in reversed(range(first, len(game.steps))):
        for each in reversed(game.steps[place].caused):
            if (earlier := presenter.roles_before(each, roles)) != roles:
                roles, words = earlier, words_of(viewer.table, earlier)
            text = words.tell(visible(state, each, viewer.log))
            latest_first.append(
                {**visible(state, each, viewer.witnessed).as_json(), "step": numbers[place], "text": text}
            )
    return {"news_from": numbers[first], "news": cast(list[NewsItem], latest_first[::-1])}


def heading(table: Table, game: Match) -> Heading:
    stored, outcome = table.stored, game.outcome
    return {
        "id": stored.id,
        "game": game.name,
        "revision": stored.revision,
        "status": stored.status,
        "seed": None if table.playing or stored.settings.companion else str(game.seed),
        "prompt": words_of(table, _roles(game)).tell(game.prompt),
        "outcome": {"won": outcome.won, "reason": outcome.reason} if outcome else None,
    }


def board_of(game: Match, hands: int) -> GamePart:
    return presenter_of(game.name).board(game, game.rules.visible_position(game.state, hands))


def picture(viewer: Viewer, game: Match, first: int, board: GamePart | None = None) -> TableScene:
    """The `board` is the viewer's, if the caller has it already."""
    table = viewer.table
    stored, words = table.stored, words_of(table, _roles(game))
    return {
        **heading(table, game),
        "settings": cast(TableSettings, vars(stored.settings)),
        "summary": cast(Summary, stored.summary),
        "names": {seat.seat: words.name(seat.seat) for seat in stored.seats},
        "board": board or board_of(game, viewer.hands),
        "follows_on": False,
        **news(viewer, game, first),  # type: ignore[typeddict-item]  # mypy asks for optional keys
        "deciding": None,
        "controls": None,
        "undo": None,
        "bots": None,
    }


def first_news(table: Table, after: int | None) -> tuple[int, bool]:
    """The first step that is new to somebody who saw revision `after`, and whether it follows on from just that."""
    if after == table.stored.revision:
        return len(table.game.steps), False
    if after == table.stored.revision - 1 and table.changed_from is not None:
        return table.changed_from, True
    return 0, False


def bots_at_work(table: Table, due: int | None) -> BotTalk:
    """What a bot says of its plan would tell of a private hand."""
    talk = Talk() if table.is_private else table.stored.talk
    return {
        "levels": {SEAT[seat]: level for seat, level in table.partners.bots.items()},
        "due": None if due is None else SEAT[due],
        "speaker": talk.speaker,
        "intent": spoken(words_of(table), talk.intent),
        "shallow": talk.shallow,
    }


def controls_for(viewer: Viewer, moves: Sequence[int], *, may_ask: bool = True) -> TurnControls:
    """Whoever is deciding may ask the others for a card."""
    table, seen = viewer.table, viewer.hands
    game, aside = table.game, not has(viewer.seats, SEAT.read(table.deciding))
    asks = possible_takes(game, seen) if may_ask and not aside and not game.at_window else {}
    presenter = cast(CardGamePresenter[Any], presenter_of(game.name))
    return presenter.controls(as_seen(game, seen), moves, seen, words_of(table), aside=aside, asks=asks)


def _bots(table: Table) -> BotTalk:
    talk, asking, words = table.stored.talk, table.stored.talk.asking, words_of(table)
    return bots_at_work(table, table.bot_due) | {
        "lent": talk.lent,
        "asking": {"seat": asking.asker, "kind": asking.kind, "text": asking.question(words)} if asking else None,
        "always": bool(talk.always),
    }


def _beat(tutorial: Tutorial, game: Match) -> Beat:
    (beat, moves), rules = tutorial.place(game), game.rules
    return {
        "beat": beat,
        "beats": len(tutorial.beats),
        "idea": tutorial.say(beat, "idea"),
        "task": tutorial.say(beat, "task") if moves else None,
        "moves": [option(rules, rules.notation.read(move)) for move in moves],
    }


def _controls(viewer: Viewer) -> GamePart:
    table = viewer.table
    if not table.is_private:
        return presenter_of(table.game.name).controls(table.game, viewer.moves(), viewer.hands, words_of(table))
    controls = controls_for(viewer, viewer.moves())
    if controls["window"] and not viewer.seats_to_pause_for():
        controls["window"]["matters"] = False
    return controls


def scene(table: Table, *, after: int | None = None, look: str | None = None) -> TableScene:
    """A table on one screen. A browser that has seen revision `after` is sent only the news since, if that is known."""
    game, viewer, (first, follows_on) = table.game, one_screen(table, look), first_news(table, after)
    found = picture(viewer, game, first)
    found |= {"undo": table.undo_kind(), "follows_on": follows_on}
    found["looking"] = look if table.is_private and look in SEAT.listed(viewer.hands & ~viewer.log) else None
    if (tutorial := table.tutorial) and table.stored.status != "abandoned":
        found["lesson"] = _beat(tutorial, game)
    if table.playing and table.partners.bots:
        found["bots"] = _bots(table)
    if table.playing and game.awaiting == "decision":
        found |= {"deciding": table.deciding, "controls": _controls(viewer)}
    if table.stored.settings.companion:
        found = {**found, **companion_part(table, cast(TurnControls | None, found["controls"]), words_of(table))}
    if table.playing and table.bot_should_wait:
        found["bot_waits"] = True
    return found


def scene_at(table: Table, step: int) -> TableScene:
    """A game that is over, before one of its decisions."""
    return picture(one_screen(table), table.game_at(step), 0) | {"moment": step}
