"""A deal or a finished game as a short text, which the fragment of a link carries. docs/formats.md has the format."""

import base64
import re
import zlib
from contextlib import suppress
from datetime import date
from typing import cast

from vallum.coach.review.stretches import follows_seed
from vallum.core.causes import reason_of
from vallum.core.errors import IllegalMoveError, RecordError, VallumError
from vallum.engine.codes import NONE
from vallum.engine.match import Match
from vallum.engine.record import read_record, write_record
from vallum.engine.starting import from_record
from vallum.tables.daily.deals import is_deal_of
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.table import WORDS, Table
from vallum.tables.types.daily import LinkContents, TableLinks
from vallum.tables.types.scene import Summary

VERSION = 1
LONGEST_LINK = 16_000
_LONGEST_RECORD = 200_000
_SEEDED, _WHOLE = "seeded", "whole"
"""Whether the chance steps are left to the seed, or written out."""


def _replayed(form: str, record: str) -> Match:
    if form == _WHOLE:
        return from_record(record)
    read = read_record(record)
    if read.header.seed is None:
        raise RecordError(WORDS.message("link.no-seed"))
    game = from_record(record.partition("\n\n")[0])
    for _, move in read.steps:
        game.play(move)
    return game


def _shortest_text(game: Match, *, with_seed: bool) -> str:
    whole = game.record(with_seed=with_seed)
    moves = [game.notation_of(step) for step in game.steps if step.seat != NONE]
    seeded = write_record(read_record(whole).header, moves)
    with suppress(IllegalMoveError, RecordError):
        if _replayed(_SEEDED, seeded).record() == whole:
            return f"{_SEEDED}\n{seeded}"
    return f"{_WHOLE}\n{whole}"


def write_link(game: Match, *, with_seed: bool = True) -> str:
    text = _shortest_text(game, with_seed=with_seed).encode()
    link = f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    if len(link) > LONGEST_LINK or len(text) > _LONGEST_RECORD:
        raise RefusedError(WORDS.say("link.game-too-long", limit=LONGEST_LINK))
    return link


def _unpacked(packed: str) -> str:
    """Whatever follows the end of the compressed stream is ignored, such as the full stop of a sentence."""
    digits, stream = re.split(r"[^\w-]", packed, maxsplit=1, flags=re.ASCII)[0], zlib.decompressobj()
    if len(digits) % 4 == 1:  # less than a byte is left over
        digits = digits[:-1]
    try:
        data = stream.decompress(base64.urlsafe_b64decode(f"{digits}=="), _LONGEST_RECORD + 1)
        if len(data) > _LONGEST_RECORD:
            raise RefusedError(WORDS.say("link.holds-too-much"))
        if not stream.eof:
            raise RefusedError(WORDS.say("link.cut"))
        return data.decode()
    except (zlib.error, UnicodeDecodeError):
        raise RefusedError(WORDS.say("link.damaged")) from None


def read_link(link: str) -> Match:
    """From the text after `#/link/`, or from a whole address, which an email may have broken into lines."""
    link = "".join(link.rpartition("/link/")[2].split())
    if len(link) > LONGEST_LINK:
        raise RefusedError(WORDS.say("link.too-long", limit=LONGEST_LINK))
    if not (parts := re.fullmatch(r"([1-9][0-9]{0,5})(?:\.(.*))?", link)):
        raise RefusedError(WORDS.say("link.not-one"))
    if int(parts[1]) > VERSION:
        raise RefusedError(WORDS.say("link.newer", version=int(parts[1]), known=VERSION))
    form, _, record = _unpacked(parts[2] or "").partition("\n")
    if form not in (_SEEDED, _WHOLE):
        raise RefusedError(WORDS.say("link.damaged"))
    try:
        return _replayed(form, record)
    except VallumError as problem:
        raise RefusedError(WORDS.say("link.unplayable", cause=reason_of(problem))) from None


def _deal_of(game: Match) -> Match | None:
    """The game before its first decision, unless its seed would bring other cards than it had."""
    if not follows_seed(game):
        return None
    deal = game.copy()
    while any(step.seat != NONE for step in deal.steps):
        deal.undo()
    return None if deal.outcome else deal


def links_of(table: Table) -> TableLinks:
    """A link holds the seed, which tells every hand and every card to come."""
    if table.playing and (table.stored.room or table.stored.settings.private_hands):
        raise RefusedError(WORDS.say("link.secret"))
    game, is_seeded = table.game, not table.stored.settings.companion
    deal = _deal_of(game) if is_seeded else None
    return {
        "deal": write_link(deal) if deal else None,
        "game": write_link(game, with_seed=is_seeded) if game.outcome else None,
    }


def contents_of(link: str, today: date) -> LinkContents:
    """It tells nothing of the cards, or of how the game went."""
    game = read_link(link)
    deal = _deal_of(game)
    if not (deal or game.outcome):
        raise RefusedError(WORDS.say("link.no-deal"))
    summary = Table.around(game, [], Settings(), {}).stored.summary | {"turn": 0, "won": None, "reason": None}
    files = (each.name for each in game.spec.options if each.kind == "file")
    return {
        "summary": cast(Summary, summary),
        "own_sheet": any(game.header.options.own.get(name) for name in files),
        "from_position": game.header.position is not None,
        "has_deal": deal is not None,
        "has_game": game.outcome is not None,
        "is_daily": deal is not None and is_deal_of(deal, today),
    }


def table_from_link(link: str, *, watch: bool) -> Table:
    game = read_link(link)
    if watch:
        if not game.outcome:
            raise RefusedError(WORDS.say("link.no-game"))
        return Table.around(game, [], Settings(), {}, imported=True, source="link")
    if not (deal := _deal_of(game)):
        raise RefusedError(WORDS.say("link.no-deal"))
    about = {} if deal.header.position is None else {"practice": "play"}
    return Table.around(deal, [], Settings(), {}, source="link", **about)
