"""A whole analysis: the lines, their scores, and what sets each apart from the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vallum.bots.calibration import is_untrained
from vallum.coach import results
from vallum.coach.analysis.analyst import Analyst, Figure, Method, Sampling, Scores
from vallum.coach.analysis.cards import SearchAnalyst
from vallum.coach.analysis.lines import Line
from vallum.coach.hints import MOST_HINTS
from vallum.coach.remarks import Remark, spoken
from vallum.coach.results import Source, Verdict
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.searcher import Searcher
from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.engine.match import Match
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT

LEAST_DIFFERENCE = 0.001


def analyst_of(game: Match, wanted: Literal["analysis", "hints"] = "analysis") -> Analyst:
    analyst: Analyst | None = game.spec.load("analysis", SearchAnalyst() if game.spec.has_search else None)
    if analyst is None:
        raise VallumError(CORE.message(f"lacks.{wanted}"))
    return analyst


@dataclass(frozen=True)
class Candidate:
    source: Source
    line: Line
    given: int = 0
    """How many of its moves were not the search's."""
    after_dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Scored:
    candidate: Candidate
    chance: Figure
    difference: Figure
    verdict: Verdict
    same_as: int | None
    """The number of an earlier line that leads to the same position."""
    summary: list[Remark]
    reasons: list[Remark]
    is_cut_short: bool

    def as_result(self, number: int, words: Catalogue) -> results.AnalysedLine:
        candidate, write = self.candidate, self.candidate.line.game.rules.notation.write
        reason = spoken(words, self.reasons) or None
        return results.AnalysedLine(
            number,
            candidate.source,
            *self.chance,
            *self.difference,
            self.verdict,
            self.same_as,
            candidate.line.moves,
            candidate.given,
            tuple(map(write, candidate.after_dice)),
            spoken(words, self.summary),
            words.say("remark.so-far", reason=reason) if reason and self.is_cut_short else reason,
        )


@dataclass(frozen=True)
class Analysis:
    game: Match
    method: Method
    sampling: Sampling
    lines: list[Scored]

    def as_result(self, words: Catalogue) -> results.Analysis:
        """`words` must extend to the coach's."""
        game = self.game
        seat = SEAT[game.rules.actor_of(game.state, game.legal_codes[0])]
        lines = [each.as_result(number, words) for number, each in enumerate(self.lines, start=1)]
        effort = (self.sampling.samples, self.sampling.ahead) if self.method == "sampled" else (0, 0)
        return results.Analysis(game.name, game.state.turn, seat, self.method, *effort, is_untrained(game), lines)


def _finished(analyst: Analyst, searcher: Searcher, candidate: Candidate) -> Candidate:
    """With the best way on from where it stops. In set-up the next move is usually another player's."""
    while candidate.line.start.turn and not candidate.line.is_finished:
        (rest,) = analyst.suggest(searcher, candidate.line.game, 1)
        candidate = replace(candidate, line=candidate.line.extended(rest.codes), after_dice=rest.after_dice)
    return candidate


def _reached(candidate: Candidate) -> bytes:
    return candidate.line.game.state.snapshot()


def _found(analyst: Analyst, searcher: Searcher, game: Match, count: int) -> list[Candidate]:
    by_position: dict[bytes, Candidate] = {}
    chosen, others = analyst.suggest(searcher, game, count), analyst.suggest_more(searcher, game)
    while len(chosen) < count and (other := next(others, None)):
        chosen += [other] * all(other.summary != each.summary for each in chosen)
    for each in chosen:
        begun = Candidate("search", Line.empty(game).extended(each.codes), after_dice=each.after_dice)
        candidate = _finished(analyst, searcher, begun)
        by_position.setdefault(_reached(candidate), candidate)
    return list(by_position.values())


def _verdict(scores: Scores, one: int, best: int) -> Verdict:
    value, low, high = scores.difference(one, best)
    is_large = scores.is_beyond_doubt(scores.chances[one].value, scores.chances[best].value)
    if low == high == 0:
        return "equal"
    if low is None or high is None:
        is_told_apart = is_large
    else:
        is_told_apart = not low <= 0 <= high and (is_large or abs(value) >= LEAST_DIFFERENCE)
    if not is_told_apart:
        return "close"
    if value < 0:
        return "lower" if is_large else "slightly-lower"
    return "higher" if is_large else "slightly-higher"


def _reasons(line: Line, best: Line) -> list[Remark]:
    """The review's, which has none for set-up."""
    if not line.start.turn or "review" not in line.game.spec.adapters:
        return []
    stretch = line.as_stretch()
    return reviewer_of(line.game.name).reasons([stretch], stretch, best.codes)


def analyse(
    searcher: Searcher, game: Match, own: Sequence[tuple[Source, Line]], best: int, sampling: Sampling
) -> Analysis:
    """The game must await a decision, from which the `own` lines start.

    The search's lines come first, by their scores. All are compared with the first of those, or if none is wanted,
    with the best of the others.
    """
    analyst = analyst_of(game)
    # The samples may prefer any of the hints, so all of those are scored even if fewer are shown.
    found = _found(analyst, searcher, game, max(best, MOST_HINTS)) if best else []
    candidates = found + [_finished(analyst, searcher, Candidate(by, line, len(line.codes))) for by, line in own]
    scores = analyst.score(searcher, [each.line for each in candidates], sampling)
    ranked = sorted(range(len(found) or len(candidates)), key=lambda place: -scores.chances[place].value)
    top, order = ranked[0], [*ranked[: min(best, len(found))], *range(len(found), len(candidates))]
    positions, lines = [_reached(candidates[place]) for place in order], list[Scored]()
    for row, place in enumerate(order):
        candidate, first_alike = candidates[place], positions.index(positions[row])
        difference = scores.difference(place, top)
        is_alike = positions[row] == _reached(candidates[top])
        verdict: Verdict = "best" if place == top else "equal" if is_alike else _verdict(scores, place, top)
        reasons = _reasons(candidate.line, candidates[top].line) if difference.value < 0 else []
        same_as = first_alike + 1 if first_alike < row else None
        told = analyst.summary(candidate.line), reasons, analyst.is_cut_short(candidate.line)
        lines.append(Scored(candidate, scores.chances[place], difference, verdict, same_as, *told))
    return Analysis(game, scores.method, sampling, lines)
