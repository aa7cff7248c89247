"""A bot plays the daily deal, a turn at a time, so that the work can stop and go on later."""

from contextlib import suppress
from datetime import date

from vallum.bots import Bot, bot
from vallum.bots.planner import Constraints
from vallum.bots.tuning import tuning_of
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.searcher import Query
from vallum.core.errors import RecordError
from vallum.engine.game import Game
from vallum.engine.match import Match, Move
from vallum.engine.starting import from_record
from vallum.tables.daily.deals import daily_match
from vallum.tables.daily.results import BotGame
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.ports import Thinker
from vallum.tables.table import WORDS, Table


def _level_for(match: Match) -> str:
    """Where `master` plays by a solution, it would first have to solve the game, so `expert` stands in until then."""
    return "master" if match.spec.has_search or reviewer_of(match.name).is_exact(match) else "expert"


async def _move(thinker: Thinker, match: Match, level: str, player: Bot) -> Move:
    if len(match.legal_codes) == 1:
        return match.move_of(match.legal_codes[0])
    if not match.spec.has_search:
        return await thinker.think_in_background(lambda _: player.choose(Game(match)))
    query = Query(match.name, match.state.snapshot(), tuning_of(match.name).levels[level], Constraints(), 0)
    try:
        thought = await thinker.think_in_background(lambda searcher: searcher.work_out(query))  # never shallow
    except ChildProcessError:
        raise RefusedError(WORDS.say("daily.bot-failed")) from None
    return match.move_of(thought.move)


async def after_turn(thinker: Thinker, game: str, day: date, earlier: BotGame | None) -> BotGame | None:
    """It makes the moves of `vallum.bot(level)`. While the search is being compiled, it makes none."""
    await thinker.prepare(game)
    if thinker.is_compiling(game):
        return earlier
    match = daily_match(game, day)
    level = _level_for(match)
    if earlier and earlier.level == level:
        with suppress(RecordError):  # if it is damaged, the bot begins again
            match = from_record(earlier.record)
    turn, player = match.state.turn, bot(level)
    while not match.outcome and match.state.turn == turn:
        match.play(await _move(thinker, match, level, player))
    won = match.outcome.won if match.outcome else None
    return BotGame(level=level, turn=match.state.turn, won=won, record=match.record())


def table_to_watch(played: BotGame) -> Table:
    return Table.around(from_record(played.record), [], Settings(), {}, imported=True, source="bot")
