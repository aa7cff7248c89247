"""The analysis of a table's position, and the lines that a player makes on its board."""

import hashlib
from dataclasses import asdict
from typing import Any, cast

from vallum.coach.analysis.analyst import Sampling
from vallum.coach.analysis.cards import plan_of
from vallum.coach.analysis.lines import Line, line_from
from vallum.coach.analysis.report import Scored, analyse
from vallum.coach.analysis.typed import read_lines
from vallum.coach.hints import Hint
from vallum.coach.results import Source
from vallum.coach.searcher import Searcher
from vallum.tables.advice import shown_hint
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.presenting.presenter import option
from vallum.tables.requests import Analyse, TriedLine
from vallum.tables.scene import in_own_words, words_of
from vallum.tables.table import WORDS, Table
from vallum.tables.types.analysis import AnalysisOpened, AnalysisView, LineSoFar, LineView

BEST_SHOWN = 3


def _key(state: Any) -> str:
    return hashlib.sha256(state.snapshot()).hexdigest()[:16]


def analysable(table: Table) -> Table:
    """It looks at every hand and gives advice without limit, so some tables have it only in their review."""
    table.require_playing()
    if table.is_private:
        raise RefusedError(WORDS.say("analysis.private"))
    if table.tutorial:
        raise RefusedError(WORDS.say("analysis.lesson"))
    if "daily" in table.stored.summary:
        raise RefusedError(WORDS.say("uncorrectable.daily"))
    return table.require_decision()


def _drawn(table: Table, scored: Scored) -> dict[str, Any]:
    game, candidate = table.game, scored.candidate
    if not game.spec.has_cards:
        plan = [option(game.rules, code) for code in candidate.line.codes]
        return {"plan": [step for step in plan if step["verb"] != "end"] or plan}  # as the hints draw it
    hint = Hint(plan_of(candidate.line, scored.chance.value, candidate.after_dice), scored.summary)
    return {"hint": shown_hint(table, hint, game.position())}


def analysis_for(searcher: Searcher, table: Table, request: Analyse) -> AnalysisView:
    """Lines that were made for another position are left out."""
    game, own = table.game, list[tuple[Source, Line]]()
    if request.position == _key(game.state):
        with in_own_words(table):
            own += [("played", line) for line in read_lines(game, [request.played] if request.played else [])]
            own += [("own", line) for line in read_lines(game, request.lines)]
    found = analyse(searcher, game, own, BEST_SHOWN, Sampling(request.samples))
    result = found.as_result(words_of(table))
    lines = [asdict(line) | _drawn(table, scored) for line, scored in zip(result.lines, found.lines, strict=True)]
    return {
        "revision": table.stored.revision,
        "position": _key(game.state),
        "step": len(game.steps),
        "method": result.method,
        "samples": result.samples,
        "untrained": result.untrained,
        "lines": cast(list[LineView], lines),
    }


def line_so_far(table: Table, request: TriedLine) -> LineSoFar:
    """What has been made on the board since a step, and then some moves that have not. The table is left alone."""
    game, made = table.game, table.game.steps[request.step :]
    is_unbroken = request.step <= len(game.steps) and all(step.seat >= 0 for step in made)
    so_far = (line_from(game, request.step) if made else Line.empty(game)) if is_unbroken else None
    if so_far is None or _key(so_far.start) != request.position or len(so_far.codes) < len(made):
        raise RefusedError(WORDS.say("analysis.moved-on"))
    line = Line.empty(game, so_far.start).extended(so_far.codes[: max(0, len(made) - request.rewind)])
    with in_own_words(table):
        for move in request.moves:
            line = line if line.is_finished else line.extended([line.game.code_of(move)])
    return {"moves": list(line.moves), "finished": line.is_finished, "rewind": len(made)}


def table_to_analyse(table: Table, step: int) -> tuple[Table, AnalysisOpened]:
    """A practice table at one of a finished game's decisions, with open hands and no bots."""
    steps = table.game.steps
    if step >= len(steps) or steps[step].seat < 0:
        raise RefusedError(WORDS.say("analysis.not-a-decision"))
    game, names = table.game_at(step).start(manual=False), [seat.name for seat in table.stored.seats]
    about = {"practice": "analyse", "difficulty": table.stored.summary["difficulty"]}
    opened = Table.around(game, names, Settings(take_backs=True), {}, **about)
    played = line_from(table.game, step)
    return opened, {"id": opened.stored.id, "position": _key(played.start), "played": list(played.moves)}
