"""The ways to open a table: a new game, a record, and the same deal again."""

import base64
import binascii
from typing import Any

from vallum.coach.partners import seat_bots
from vallum.core.chance import check_seed
from vallum.core.errors import OptionError, RecordError, SheetError, quoted
from vallum.core.files import decode, parse_json
from vallum.core.options import Options
from vallum.games.starting import from_options, from_record
from vallum.server.requests import NewTable
from vallum.server.store import Settings
from vallum.server.table import Table


def _sheet(encoded: str) -> dict[str, Any]:
    try:
        sheet = parse_json(decode(base64.b64decode(encoded, validate=True), SheetError), SheetError)
    except (binascii.Error, ValueError, SheetError) as problem:
        raise SheetError(f"sheet: {problem}") from None
    if not isinstance(sheet, dict):  # text would be taken for the name of a file
        raise SheetError("sheet: must be a JSON object")
    return sheet


def _seed(typed: str | None) -> int:
    try:
        return check_seed(int(typed) if typed and typed.strip() else None)
    except ValueError:
        raise OptionError(f"seed: {quoted(typed)} is not a whole number") from None


def new_table(request: NewTable) -> Table:
    sheet = None if request.sheet_file is None else _sheet(request.sheet_file)
    options = Options(request.players, request.roles, request.difficulty, request.first, request.caput_mundi, sheet)
    game = from_options(request.game, options, _seed(request.seed))._hand_over(manual=False)
    if request.private_hands and game.name != "pandemic":
        raise OptionError("private_hands: only Pandemic is played with private hands")
    return Table.around(
        game, request.names, Settings(request.private_hands, request.take_backs), seat_bots(game, request.bots)
    )


def table_from_record(file: bytes) -> Table:
    return Table.around(from_record(decode(file, RecordError)), [], Settings(), {}, imported=True)


def same_deal_again(table: Table) -> Table:
    first_decision = next((n for n, step in enumerate(table.game.history) if step.seat), len(table.game.history))
    names = [seat.name for seat in table.stored.seats]
    return Table.around(table.game_at(first_decision), names, table.stored.settings, table.partners.bots)
