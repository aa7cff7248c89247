"""`vallum analyse`."""

import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from vallum.cli.options import GAMES, Json, Workers
from vallum.cli.progress import progress_bar
from vallum.cli.words import WORDS, words_for, wrap
from vallum.coach.analysis import limits
from vallum.coach.api import analysis_of
from vallum.coach.results import AnalysedLine, Analysis
from vallum.core.causes import in_file
from vallum.core.errors import OptionError, PositionError, RecordError
from vallum.core.files import read_text, shown, typed_path
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.record import read_record
from vallum.engine.registry import game_names
from vallum.engine.starting import from_position, from_record, new_match
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import closest

_INDENT = 5
_RECORD = re.compile(r"^\W*vallum.?record\s*:", re.IGNORECASE | re.MULTILINE)


def _from_text(text: str, seed: int | None) -> Match:
    """Cards and dice that are due come from a seed that is given, and are never made up."""
    from vallum.coach.review.stretches import follows_seed

    if "{" in text and not _RECORD.search(text):
        return from_position(text, seed=seed, manual=seed is None)
    game = from_record(text, seed=seed, manual=True)
    is_seeded = seed is not None or (read_record(text).header.seed is not None and follows_seed(game))
    return game.start(manual=not is_seeded)


def _opened(source: str, seed: int | None, options: Options) -> Match:
    """A name that is nearly a game's, and is no file's, is taken for a game, whose error says what was meant."""
    is_file = "." in source or os.path.isfile(typed_path(source))  # noqa: PTH113 - Path raises for a long name
    if not is_file and closest(source, game_names(), cutoff=0.8):
        game = new_match(source, options, seed=seed)
        if seed is None:
            raise OptionError(WORDS.say("analyse.needs-seed"))
        return game
    text = read_text(source, RecordError)
    options.refuse_all_but(WORDS.say("analyse.from-file"))
    try:
        return _from_text(text, seed)
    except (PositionError, RecordError) as problem:
        raise type(problem)(in_file(shown(source), problem)) from None


def _figures(line: AnalysedLine, words: Catalogue, *, has_intervals: bool) -> str:
    def percents(form: str, *chances: float | None) -> str:
        value, low, high = (format(100 * (chance or 0), form) for chance in chances)
        return f"{value:>6} {f'({low} to {high})':<20}" if has_intervals else f"{value:>6}{'':6}"

    chance = percents(".1f", line.win_chance, line.low, line.high)
    difference = percents("+.1f", line.difference, line.difference_low, line.difference_high)
    if line.verdict in ("best", "equal"):
        difference = " " * len(difference)
    source = words.say(f"analyse.source.{line.source}")
    return f"{line.number:>3}  {source:<7}{chance}{difference}{words.say(f'analyse.verdict.{line.verdict}')}"


def _about(line: AnalysedLine, words: Catalogue) -> Iterator[str]:
    own = line.given or len(line.moves)
    yield "; ".join(line.moves[:own])
    if added := line.moves[own:]:
        yield words.say("analyse.added", moves="; ".join(added))
    if line.after_dice:
        yield words.say("analyse.after-dice", moves="; ".join(line.after_dice))
    if line.same_as:
        yield words.say("analyse.same-as", number=line.same_as)
        return
    yield words.say("analyse.summary", summary=line.summary)
    if line.reason:
        yield words.say("analyse.reason" if line.verdict == "lower" else "analyse.doubtful-reason", reason=line.reason)


def _lines(found: Analysis, words: Catalogue) -> Iterator[str]:
    is_sampled = found.method == "sampled"
    key = "analyse.heading" if found.turn else "analyse.heading-of-set-up"
    yield words.say(key, title=words.say("title"), turn=found.turn, seat=found.seat)
    yield ""
    yield words.say("analyse.columns-with-intervals" if is_sampled else "analyse.columns", best=found.best.number)
    for line in found.lines:
        yield _figures(line, words, has_intervals=is_sampled)
        for sentence in _about(line, words):
            yield from wrap(" " * _INDENT + sentence, _INDENT + 2)
        yield ""
    method = "played-out" if found.ahead == limits.MOST_AHEAD else found.method
    yield from wrap(words.say(f"analyse.{method}", samples=found.samples, ahead=found.ahead))


def analyse(
    source: Annotated[
        str, Argument(metavar="FILE", help=f"A position or a saved game. For the opening of a new deal, {GAMES}")
    ],
    options: Options,
    line: Annotated[
        list[str] | None,
        Option(metavar="MOVES", help="A line of your own, such as 'drive chicago; treat blue'. It can be repeated."),
    ] = None,
    turn: Annotated[
        int | None, Option(metavar="N", help="A turn of the record, in place of its last position.")
    ] = None,
    part: Annotated[
        int | None, Option(metavar="N", help="With --turn: 2 is the first decision after a card or die, and so on.")
    ] = None,
    best: Annotated[int, Option(metavar="N", help="How many of the best lines to show, at most.")] = limits.BEST,
    samples: Annotated[int, Option(metavar="N", help="Samples of the coming cards and dice.")] = limits.SAMPLES,
    ahead: Annotated[
        int, Option(metavar="N", help=f"Turns to play in each sample; {limits.MOST_AHEAD} plays it to the end.")
    ] = limits.AHEAD,
    sample_seed: Annotated[int, Option(metavar="N", help="Another number gives other samples.")] = 0,
    seed: Annotated[int | None, Option(metavar="N", help="It deals a new game, or whatever a file leaves due.")] = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Score the best ways to play a turn, and your own beside them on the same sampled cards."""
    game = _opened(source, seed, options)
    words, progress = words_for(game.rules), progress_bar()
    if game.awaiting == "chance" and turn is None:
        raise OptionError(words.say("analyse.chance-due", prompt=game.prompt))
    task = progress.add_task("", total=None)

    def begin() -> None:
        from vallum.bots.planner import Planner  # NumPy is slow to import

        if game.spec.has_search:
            notice = words.say("simulate.compiling", title=words.say("title"))
            Planner.shipped(game.name).prepare(lambda: print(notice, file=sys.stderr))
        progress.start()

    try:
        found = analysis_of(
            game,
            line or (),
            turn=turn,
            part=part,
            best=best,
            samples=samples,
            ahead=ahead,
            sample_seed=sample_seed,
            workers=workers,
            on_checked=begin,
            on_progress=lambda done, of: progress.update(task, completed=done, total=of),
        )
    finally:
        progress.stop()
    caveat = wrap(words.say("bots.untrained")) if found.untrained else []
    if as_json:
        print(json.dumps(asdict(found)))
        sys.stderr.writelines(f"{each}\n" for each in caveat)
    else:
        print(*_lines(found, words), *caveat, sep="\n")
