"""The ways to open a table: a new game, a record, a position, and a game again."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from vallum.coach.partners import seat_bots
from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError, RecordError
from vallum.core.files import decode, parse_json
from vallum.engine.chance import check_seed
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.registry import every_option, spec_of
from vallum.engine.starting import from_options, from_position, from_record
from vallum.tables.model import Settings
from vallum.tables.requests import FromPosition, GameOptions, NewTable
from vallum.tables.table import WORDS, Table


def _parsed(folder: Path, sent: bytes | None) -> Any:
    return None if sent is None else parse_json(decode(sent, OptionError), OptionError)


def _file_option(request: NewTable, name: str, folder: Path) -> Any:
    """Always data, as a request must never name a file."""
    spec, text = spec_of(request.game), getattr(request, f"{name}_file")
    if not spec.takes(name):
        return text  # which the rules refuse, if there is any
    if text is None and getattr(request, f"built_in_{name}"):
        return None
    try:
        sent = None if text is None else base64.b64decode(text, validate=True)
    except ValueError:
        raise OptionError(at(name, WORDS.message("request.base-64"))) from None
    data = spec.load("file", _parsed)(folder, sent)
    if not isinstance(data, dict | None):
        raise OptionError(at(name, CORE.message("value.not-fields", value=given(data))))
    return data


def _seed(typed: str | None) -> int:
    try:
        return check_seed(int(typed) if typed and typed.strip() else None)
    except ValueError:
        raise OptionError(at("seed", CORE.message("value.not-whole", value=given(typed)))) from None


def new_game_for(name: str, options: Options, seed: str | None) -> Match:
    return from_options(name, options, _seed(seed)).start(manual=False)


def settings_for(game: Match, request: GameOptions) -> Settings:
    if request.private_hands and not game.spec.has_private_hands:
        raise OptionError(at("private_hands", WORDS.message("request.private-hands")))
    return Settings(request.private_hands, request.take_backs)


def new_table(request: NewTable, folder: Path, own_bots: Sequence[str]) -> Table:
    files = [name for name, option in every_option().items() if option.kind == "file"]
    options = request.options().changed(**{name: _file_option(request, name, folder) for name in files})
    game = from_options(request.game, options, _seed(request.seed)).start(manual=request.companion)
    settings = Settings(companion=True) if request.companion else settings_for(game, request)
    return Table.around(game, request.names, settings, seat_bots(game, request.bots, own_bots))


def table_from_record(file: bytes) -> Table:
    return Table.around(from_record(decode(file, RecordError)), [], Settings(), {}, imported=True)


def _names(table: Table) -> list[str]:
    return [seat.name for seat in table.stored.seats]


def same_deal_again(table: Table) -> Table:
    first_decision = next((n for n, step in enumerate(table.game.history) if step.seat), len(table.game.history))
    about = {key: table.stored.summary[key] for key in ("practice", "difficulty") if key in table.stored.summary}
    settings = replace(table.stored.settings, private_hands=False)  # all have seen this deal
    return Table.around(table.game_at(first_decision), _names(table), settings, table.partners.bots, **about)


def tried_again(table: Table, step: int, *, new_deal: bool) -> Table:
    """On one screen, wherever the game was played, and with open hands, which the review has shown."""
    game = table.game_at(step).copy(seed=check_seed(None) if new_deal else None).start(manual=False)
    settings = replace(table.stored.settings, companion=False, private_hands=False)
    about = {"practice": "retry", "difficulty": table.stored.summary["difficulty"]}
    return Table.around(game, _names(table), settings, table.partners.bots, **about)


def table_from_position(request: FromPosition) -> Table:
    settings = Settings(take_backs=request.purpose == "analyse", companion=request.purpose == "companion")
    about = {} if settings.companion else {"practice": request.purpose}
    return Table.around(from_position(request.position, manual=settings.companion), [], settings, {}, **about)
