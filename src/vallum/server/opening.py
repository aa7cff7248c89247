"""The ways to open a table: a new game, a record, and the same deal again."""

import base64
import binascii
from pathlib import Path
from typing import Any

from vallum.coach.partners import seat_bots
from vallum.core.chance import check_seed
from vallum.core.errors import OptionError, RecordError, SheetError, quoted
from vallum.core.files import decode
from vallum.core.game import Game
from vallum.core.options import Options
from vallum.games import rules_of
from vallum.games.rome_must_fall.ruleset import RULES
from vallum.games.starting import from_options, from_record
from vallum.server.own_sheet import own_sheet, sheet_in
from vallum.server.requests import GameOptions, NewTable
from vallum.server.store import Settings
from vallum.server.table import Table


def _sheet(request: NewTable, folder: Path) -> dict[str, Any] | None:
    if request.sheet_file is None:
        is_wanted = rules_of(request.game) is RULES and not request.built_in_sheet
        return own.as_json() if is_wanted and (own := own_sheet(folder)) else None
    try:
        return sheet_in(base64.b64decode(request.sheet_file, validate=True)).as_json()
    except (binascii.Error, ValueError, SheetError) as problem:
        raise SheetError(f"sheet: {problem}") from None


def _seed(typed: str | None) -> int:
    try:
        return check_seed(int(typed) if typed and typed.strip() else None)
    except ValueError:
        raise OptionError(f"seed: {quoted(typed)} is not a whole number") from None


def new_game_for(name: str, options: Options, seed: str | None) -> Game:
    return from_options(name, options, _seed(seed))._hand_over(manual=False)


def settings_for(game: Game, request: GameOptions) -> Settings:
    if request.private_hands and game.name != "pandemic":
        raise OptionError("private_hands: only Pandemic is played with private hands")
    return Settings(request.private_hands, request.take_backs)


def new_table(request: NewTable, folder: Path) -> Table:
    sheet = _sheet(request, folder)
    options = Options(request.players, request.roles, request.difficulty, request.first, request.caput_mundi, sheet)
    game = new_game_for(request.game, options, request.seed)
    return Table.around(game, request.names, settings_for(game, request), seat_bots(game, request.bots))


def table_from_record(file: bytes) -> Table:
    return Table.around(from_record(decode(file, RecordError)), [], Settings(), {}, imported=True)


def same_deal_again(table: Table) -> Table:
    first_decision = next((n for n, step in enumerate(table.game.history) if step.seat), len(table.game.history))
    names = [seat.name for seat in table.stored.seats]
    return Table.around(table.game_at(first_decision), names, table.stored.settings, table.partners.bots)
