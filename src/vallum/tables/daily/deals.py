"""The deal of each date. Every release must derive the same one, so nothing here may ever change."""

import hashlib
from datetime import date

from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.registry import base_games, spec_of
from vallum.engine.spec import DailySetup
from vallum.engine.starting import new_match
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.table import WORDS, Table

_SEED_BYTES = 6


def daily_games() -> list[str]:
    return [name for name in base_games() if spec_of(name).daily]


def setup_of(game: str) -> DailySetup:
    if game not in daily_games() or not (setup := spec_of(game).daily):
        raise RefusedError(WORDS.say("daily.no-deal", typed=game))
    return setup


def _digest(game: str, day: date, purpose: str) -> bytes:
    return hashlib.sha256(f"vallum-daily {game} {day.isoformat()} {purpose}".encode()).digest()


def seed_of(game: str, day: date) -> int:
    return int.from_bytes(_digest(game, day, "seed")[:_SEED_BYTES])


def options_of(game: str, day: date) -> Options:
    """The roles are named outright, as the seed would draw others once the game had more."""
    setup = setup_of(game)
    roles = sorted(setup.roles, key=lambda role: _digest(game, day, role))[: setup.players]
    return Options(setup.players, roles or None, setup.difficulty)


def daily_match(game: str, day: date) -> Match:
    return new_match(game, options_of(game, day), seed=seed_of(game, day))


def is_deal_of(match: Match, day: date) -> bool:
    if match.name not in daily_games() or match.seed != seed_of(match.name, day):
        return False
    return match.header.options.given() == daily_match(match.name, day).header.options.given()


def daily_table(game: str, day: date) -> Table:
    """One person plays every seat, with no take-backs, so that results can be compared."""
    return Table.around(daily_match(game, day), [], Settings(), {}, daily=day.isoformat())
