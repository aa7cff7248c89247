"""The part of a scene that only a real table has: what to do on the board, and what may be entered next."""

from collections.abc import Sequence

from vallum.coach.companion.entries import moves_to_next_entry
from vallum.coach.talk import Talk
from vallum.engine.match import Match
from vallum.i18n.catalogue import Catalogue
from vallum.tables.companion.shortcuts import destinations, shortcuts
from vallum.tables.presenting.presenter import option
from vallum.tables.table import Table
from vallum.tables.types.companion import CompanionPart, InstructionLine, NextEntry, Outcome
from vallum.tables.types.presenter import TurnControls


def _entry(game: Match, before: Sequence[str] = ()) -> list[Outcome]:
    """The likeliest outcome comes first."""
    chances = sorted(game.chance_codes().items(), key=lambda outcome: -outcome[1])
    outcomes: list[Outcome] = [{**option(game.rules, code), "chance": chance} for code, chance in chances]
    return [each | {"moves": [*before, *each["moves"]]} for each in outcomes]


def _next_entry(table: Table, words: Catalogue) -> NextEntry | None:
    """A card or die that may be entered already, which ends the turn or closes the window on its way."""
    talk = table.stored.talk

    def is_bot_due(game: Match) -> bool:
        return table.partners.due(game, talk if len(game.steps) == len(table.game.steps) else Talk()) is not None

    if talk.asking or not (found := moves_to_next_entry(table.game, is_bot_due)):
        return None
    moves, ahead = found
    has_other_moves = len(table.game.legal_codes) > 1
    return {"prompt": words.tell(ahead.prompt), "entry": _entry(ahead, moves), "has_other_moves": has_other_moves}


def companion_part(table: Table, controls: TurnControls | None, words: Catalogue) -> CompanionPart:
    game = table.game
    instructions = [
        InstructionLine(text=each.text(game.name, words), ticked=each.ticked) for each in table.instructions
    ]
    if not table.playing:
        return {"instructions": instructions}
    is_bots = table.bot_due is not None
    acting = controls is not None and controls.get("acting")
    journeys = controls["journeys"] if controls and acting else []
    return {
        "instructions": instructions,
        "entry": _entry(game) or None,
        "next_entry": _next_entry(table, words),
        "shortcuts": shortcuts(game, journeys) if journeys else [],
        "destinations": destinations(game, journeys) if journeys else [],
        "bot_waits": bool(is_bots and acting and table.partners.people_hold_events(game)),
    }
