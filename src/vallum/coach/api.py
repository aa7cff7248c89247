"""The coach's public calls. Each imports what it needs, as NumPy and the search are slow to import."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from vallum.coach.analysis import limits
from vallum.coach.results import Analysis, Hint, Review, ReviewedTurn, Source
from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError, UntrainedWarning, VallumError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.game import Game, match_of
from vallum.engine.match import Match, Move
from vallum.engine.options import read_count, read_name, read_workers
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT

if TYPE_CHECKING:
    from vallum.coach.analysis.lines import Line

TypedLine = str | Move | Sequence[str | Move]
OnProgress = Callable[[int, int], None]


def _match(game: object) -> Match:
    if not isinstance(game, Game):
        raise OptionError(at("game", CORE.message("analysis.not-a-game", value=given(game))))
    return match_of(game)


def _words(game: Match) -> Catalogue:
    return game.rules.catalogue.extended("vallum.coach")


def _awaiting_decision(game: Match) -> Match:
    if not game.legal_codes:
        raise VallumError(CORE.message("analysis.over" if game.outcome else "analysis.no-decision"))
    return game


def _warn_if_untrained(game: Match) -> None:
    from vallum.bots.calibration import is_untrained

    if is_untrained(game):
        warnings.warn(UntrainedWarning(CORE.message("lacks.training")), stacklevel=3)


def _seen_by(game: Match, seat: str | None) -> int | None:
    if seat is None:
        return None
    if not game.spec.has_private_hands:
        raise OptionError(at("seat", CORE.message("analysis.no-private-hands")))
    return 1 << read_name("seat", SEAT.subset("seat", (1 << game.rules.seat_count(game.state)) - 1), seat)


def hint(game: Game, *, seat: str | None = None) -> list[Hint]:
    """Up to three ways to go on, the best first. With a `seat`, they rest on no hand but its own."""
    from vallum.coach.analysis.report import analyst_of
    from vallum.coach.hints import MOST_HINTS
    from vallum.coach.remarks import spoken
    from vallum.coach.searcher import FullSearcher

    match = _awaiting_decision(_match(game))
    found = analyst_of(match, "hints").suggest(FullSearcher(), match, MOST_HINTS, _seen_by(match, seat))
    _warn_if_untrained(match)
    write, words = match.rules.notation.write, _words(match)
    return [
        Hint(number, chance, tuple(map(write, codes)), tuple(map(write, after_dice)), spoken(words, summary))
        for number, (codes, chance, summary, after_dice) in enumerate(found, start=1)
    ]


def _listed(lines: object) -> list[object]:
    if isinstance(lines, str | Move):
        return [lines]
    if not isinstance(lines, Iterable):
        raise OptionError(at("lines", CORE.message("analysis.not-a-line", value=given(lines))))
    if len(listed := list(islice(lines, limits.MOST_LINES + 1))) > limits.MOST_LINES:
        raise OptionError(at("lines", CORE.message("analysis.too-many", limit=limits.MOST_LINES)))
    return listed


def _position(game: Match, turn: int | None, part: int | None) -> tuple[Match, list[tuple[Source, "Line"]]]:
    """With what was played from it, if anything."""
    from vallum.coach.analysis.lines import detached, line_in_turn

    if turn is None:
        if part is not None:
            raise OptionError(at("part", CORE.message("analysis.needs-turn")))
        if not game.legal_codes:
            key = "analysis.over-needs-turn" if game.outcome else "analysis.no-decision"
            raise VallumError(CORE.message(key))
        return detached(game), []
    played = line_in_turn(game, turn, 1 if part is None else part)
    return detached(game, played.start), [("played", played)] if played.codes else []


def analysis_of(
    game: Match,
    lines: object,
    *,
    turn: int | None,
    part: int | None,
    best: int,
    samples: int,
    ahead: int,
    sample_seed: int,
    workers: int | None,
    on_checked: Callable[[], None] = lambda: None,
    on_progress: OnProgress = lambda done, of: None,
) -> Analysis:
    """`analyse`, for the command too. All that the user gave is checked before anything slow begins."""
    from concurrent.futures import ThreadPoolExecutor

    from vallum.coach.analysis import report
    from vallum.coach.analysis.analyst import Sampling
    from vallum.coach.analysis.typed import read_lines
    from vallum.coach.searcher import FullSearcher

    report.analyst_of(game)
    position, own = _position(game, turn, part)
    own += [("own", line) for line in read_lines(position, _listed(lines))]
    count = read_count("best", best, 0 if own else 1, limits.MOST_BEST)
    size = read_count("samples", samples, limits.LEAST_SAMPLES, limits.MOST_SAMPLES)
    turns = read_count("ahead", ahead, 1, limits.MOST_AHEAD)
    seed, pool = seed_key(check_seed(sample_seed)), ThreadPoolExecutor(read_workers(workers))

    def spread(work_out: Callable[[Any], Any], pieces: Sequence[Any]) -> Iterator[Any]:
        for done, answer in enumerate(pool.map(work_out, pieces), start=1):
            on_progress(done, len(pieces))
            yield answer

    on_checked()
    try:
        found = report.analyse(FullSearcher(), position, own, count, Sampling(size, seed, turns, spread))
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every sample
    return found.as_result(_words(game))


def analyse(
    game: Game,
    lines: str | Move | Iterable[TypedLine] = (),
    *,
    turn: int | None = None,
    part: int | None = None,
    best: int = limits.BEST,
    samples: int = limits.SAMPLES,
    ahead: int = limits.AHEAD,
    sample_seed: int = 0,
    workers: int | None = None,
) -> Analysis:
    """Score the `best` few ways to go on, and any `lines` of your own, on the same sampled cards and dice.

    A line is a text such as `"drive chicago; treat blue"`, or a list of moves. The search finishes one that stops
    early. With a `turn`, the position is the start of that turn, and what was played there is scored too. Each
    sample is played so many turns `ahead`, and the network values the position that it comes to.
    """
    match = _match(game)
    found = analysis_of(
        match,
        lines,
        turn=turn,
        part=part,
        best=best,
        samples=samples,
        ahead=ahead,
        sample_seed=sample_seed,
        workers=workers,
    )
    _warn_if_untrained(match)
    return found


def review(game: Game, *, workers: int | None = None) -> Review:
    """What the players did to a game's chances turn by turn, and what luck did. The game need not be over."""
    from vallum.coach.review import report

    match = _match(game)
    fields = report.review(match, read_workers(workers)).as_json(_words(match))
    _warn_if_untrained(match)
    turns = [ReviewedTurn(**turn | {key: tuple(turn[key]) for key in ("played", "best")}) for turn in fields["turns"]]
    fields.update(moments=tuple(fields["moments"]), turns=turns)
    return Review(**fields)
