"""A line as people type it or paste it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from vallum.coach.analysis.lines import Line
from vallum.core.causes import CORE, given
from vallum.core.errors import IllegalMoveError, MalformedMoveError
from vallum.engine.match import Match, Move
from vallum.i18n.vocabulary import abbreviated_by, squash

LONGEST_LINE = 2000
_MOST_CHOICES = 6
_MOST_PIECES = 8  # of one move

_COMMENT = re.compile("#.*")
_MARKS = re.compile(r"""["`\[\]\u201c\u201d]|(?<!\w)['\u2018\u2019]|['\u2018\u2019](?!\w)""")
_BETWEEN_MOVES = re.compile(r"[;|\n\r\u3002\u2192]|[-=]*>|\b(?:and\s+)?then\b", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*(?:\d+[.):]|[-*\u2022])\s+")
_PERHAPS_BETWEEN = re.compile(r"[,.\t\u3001&+]|\s[-/\u2013\u2014]\s|\band\b", re.IGNORECASE)
"""These may also stand inside a move, as in `drive St. Petersburg`."""
_REPEATED = re.compile(r"\s+\(?(?:[x\u00d7*]\s*(?P<times>[1-9])|twice)\)?\s*$", re.IGNORECASE)


def _runs(text: str) -> Iterator[list[str]]:
    """The stretches of text that are surely not one move, each cut wherever a move may end."""
    plain = _MARKS.sub(" ", _COMMENT.sub("", unicodedata.normalize("NFKC", text.replace("\r", "\n"))))
    plain = plain.replace("\ufeff", "")
    if re.match(r"\s*1[.)]\s", plain):  # only then is such a number not the end of a move, as in `battle 2.`
        plain = re.sub(r"(?<=\s)\d+[.)](?=[ \t]+\S)", ";", plain)
    for run in _BETWEEN_MOVES.split(plain):
        yield [piece.strip() for piece in _PERHAPS_BETWEEN.split(_NUMBERING.sub("", run)) if squash(piece)]


def _spells_a_move(game: Match, text: str) -> bool:
    with suppress(MalformedMoveError):
        game.rules.notation.read(_REPEATED.sub("", text), game.legal_codes)
        return True
    return False


def _next_move(game: Match, pieces: list[str], *, may_be_short: bool) -> tuple[str, list[str], bool]:
    """The text of the first move, the pieces that are left, and whether it ended where a piece does."""
    for count in range(min(len(pieces), _MOST_PIECES), 0, -1):
        if _spells_a_move(game, text := " ".join(pieces[:count])):
            return text, pieces[count:], True
    first, *rest = pieces
    if may_be_short and _short_for(game, first):
        return first, rest, True
    words = first.split()
    for count in range(min(len(words) - 1, _MOST_PIECES), 0, -1):  # moves with only spaces between them
        if _spells_a_move(game, text := " ".join(words[:count])):
            return text, [" ".join(words[count:]), *rest], False
    return first, rest, True


def _short_for(game: Match, text: str) -> list[str]:
    return abbreviated_by(_REPEATED.sub("", text), list(map(game.rules.notation.write, game.legal_codes)))


def _played(line: Line, text: str, *, may_be_short: bool) -> Line:
    game = line.game
    if line.is_finished:
        if line.codes and squash(text) in ("end", "continue"):  # which the rules may have made needless
            return line
        raise IllegalMoveError(CORE.message("analysis.game-ended" if game.outcome else "analysis.line-ended"))
    if may_be_short and not _spells_a_move(game, text) and (meant := _short_for(game, text)):
        if len(meant) > 1:
            choices = (*meant[:_MOST_CHOICES], *["..."] * (len(meant) > _MOST_CHOICES))
            raise MalformedMoveError(CORE.message("analysis.ambiguous", choices=choices))
        text = meant[0]
    return line.extended([game.code_of(text)])


def _text_of(typed: object) -> str:
    parts = [typed] if isinstance(typed, str | Move) else typed
    if not isinstance(parts, Sequence) or not all(isinstance(part, str | Move) for part in parts):
        raise MalformedMoveError(CORE.message("analysis.not-a-line", value=given(typed)))
    text = "\n".join(map(str, parts))
    if len(text) > LONGEST_LINE:
        raise MalformedMoveError(CORE.message("analysis.too-long", limit=LONGEST_LINE))
    return text


def _read(game: Match, typed: object) -> Line:
    line = Line.empty(game)
    for pieces in _runs(_text_of(typed)):
        left, is_whole = pieces, True
        while left:
            # What is left over of a piece is never a short form, or `treat blue paris` might treat and then fly.
            may_be_short = is_whole
            text, left, is_whole = _next_move(line.game, left, may_be_short=may_be_short)
            repeated = _REPEATED.search(text)
            for _ in range(int(repeated["times"] or 2) if repeated else 1):
                try:
                    line = _played(line, _REPEATED.sub("", text), may_be_short=may_be_short)
                except IllegalMoveError as problem:
                    number = len(line.codes) + 1
                    placed = CORE.message("analysis.at-move", cause=problem.reason, number=number, typed=text)
                    raise type(problem)(placed) from None
    if not line.codes:
        raise MalformedMoveError(CORE.message("analysis.empty"))
    return line


def read_lines(game: Match, typed: Sequence[object]) -> list[Line]:
    """Each from the game's position. An error names the move, and the line too if there are several."""
    lines = []
    for number, each in enumerate(typed, start=1):
        try:
            lines.append(_read(game, each))
        except IllegalMoveError as problem:
            key = "analysis.in-lines" if len(typed) > 1 else "analysis.in-line"
            raise type(problem)(CORE.message(key, cause=problem.reason, number=number)) from None
    return lines
