"""`vallum review`."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Option

from vallum.cli.options import Json, Workers
from vallum.cli.progress import progress_bar
from vallum.cli.terminal.saving import SavedGame, for_shell
from vallum.cli.words import words_for, wrap
from vallum.core.errors import OptionError
from vallum.core.files import typed_path
from vallum.engine.chance import check_seed
from vallum.engine.match import Match
from vallum.engine.options import read_workers
from vallum.engine.registry import spec_of
from vallum.engine.starting import load
from vallum.i18n.catalogue import Catalogue

_BAR_WIDTH = 20


def _lines(report: dict[str, Any], words: Catalogue) -> Iterator[str]:
    turns = {turn["turn"]: turn for turn in report["turns"]}
    if not turns:
        yield words.say("review.no-turns")
        return
    yield words.say("review.heading")
    for number, turn in turns.items():
        chance, bar = turn["win_chance"], "#" * round(turn["win_chance"] * _BAR_WIDTH)
        loss = f"{-100 * turn['loss']:.1f}" if turn["loss"] >= 0.0005 else ""
        figures = (
            f"{chance:>4.0%} {bar:.<{_BAR_WIDTH}} {loss:>6}{'?' if turn['mistake'] else ' '}{100 * turn['luck']:>+7.1f}"
        )
        yield f"{number:>4}  {turn['seat']:<5}  {figures}"
    yield ""
    yield words.say("review.totals", loss=100 * report["loss"], luck=100 * report["luck"])
    if report["corrected"]:
        yield words.say("review.corrected", change=100 * report["corrected"])
    if spec_of(report["game"]).has_solver:
        yield words.say("review.exact" if report["exact"] else "review.estimated")
    for turn in map(turns.__getitem__, report["moments"]):
        yield ""
        args = {key: turn[key] for key in ("turn", "seat", "reason")}
        yield from wrap(words.say("review.moment", loss=100 * turn["loss"], **args), 2)
        for line in ("played", "best"):
            yield from wrap(words.say(f"review.{line}", moves="; ".join(turn[line])), 10)
    yield "" if report["moments"] else words.say("review.no-mistakes")


def _retry(game: Match, turn: int, new_deal: bool, words: Catalogue) -> None:
    from vallum.coach.review.stretches import follows_seed, stretches

    step = next((each.step for each in stretches(game) if each.before.turn == turn), None)
    if step is None:
        raise OptionError(words.say("review.no-such-turn", turn=turn))
    if not new_deal and not follows_seed(game):
        raise OptionError(words.say("review.other-deal"))
    while len(game.history) > step:
        game.undo()
    path = SavedGame(game.copy(seed=check_seed(None) if new_deal else None)).save()
    print(words.say("review.saved", turn=turn, path=for_shell(path)))


def review(
    file: Annotated[str, Argument(metavar="FILE", help="A saved game, finished or not.")],
    retry: Annotated[int | None, Option(metavar="TURN", help="Instead, save a new game that begins there.")] = None,
    new_deal: Annotated[bool, Option("--new-deal", help="With --retry: other cards and dice from there on.")] = False,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Show what the players did to a game's chances, what luck did, and the turns that cost most."""
    from vallum.bots.calibration import is_untrained
    from vallum.bots.planner import Planner  # NumPy is slow to import
    from vallum.coach.review import report

    game, cores = load(file, manual=True), read_workers(workers)
    words = words_for(game.rules).extended("vallum.coach")
    if retry is not None:
        _retry(game, retry, new_deal, words)
        return
    if game.spec.has_search:
        notice = words.say("simulate.compiling", title=words.say("title"))
        Planner.shipped(game.name).prepare(lambda: print(notice, file=sys.stderr))
    with progress_bar() as progress:
        task = progress.add_task("", total=None)
        found = report.review(game, cores, lambda done, of: progress.update(task, completed=done, total=of))
    caveat = wrap(words.say("bots.untrained")) if is_untrained(game) else []
    if as_json:
        print(json.dumps(found.as_json(words)))
        sys.stderr.writelines(f"{line}\n" for line in caveat)
    else:
        how_to_retry = words.say("review.retry", path=for_shell(typed_path(file)))
        print(*_lines(found.as_json(words), words), *caveat, how_to_retry, sep="\n")
