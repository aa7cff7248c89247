"""A finished game as a file to download."""

from starlette.responses import PlainTextResponse

from vallum.tables.table import Table


def record_of(table: Table) -> PlainTextResponse:
    game = table.require_over().game
    return PlainTextResponse(
        game.record(with_seed=not table.stored.settings.companion),
        headers={"Content-Disposition": f'attachment; filename="{game.name}.txt"'},
    )
