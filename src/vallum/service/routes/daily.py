"""The routes of the daily deal. The page names the date, as it is the one on the player's own calendar."""

from datetime import date

from vallum.service.context import Call
from vallum.service.routes.one_screen import opened
from vallum.service.routing import Routes
from vallum.service.storage import daily
from vallum.service.storage.store import Store
from vallum.tables.daily.bot_game import after_turn, table_to_watch
from vallum.tables.daily.deals import daily_games, daily_table, options_of, setup_of
from vallum.tables.daily.results import Result, streak
from vallum.tables.errors import RefusedError
from vallum.tables.requests import Body
from vallum.tables.table import WORDS
from vallum.tables.types.daily import DailyBot, DailyDeal, DailyResult

routes = Routes()


def _shown_bot(result: Result) -> DailyBot | None:
    if not (bot := result.bot):
        return None
    progress = 1.0 if bot.won is not None else min(bot.turn / setup_of(result.game).turns, 1.0)
    return {"level": bot.level, "turn": bot.turn, "won": bot.won, "progress": progress}


def _shown_result(store: Store, result: Result) -> DailyResult:
    return {
        "table": None if store.edition(result.table) is None else result.table,
        "state": result.state,
        "turn": result.turn,
        "hints": result.hints,
        "undos": result.undos,
        "seen": result.seen,
        "bot": _shown_bot(result),
    }


def _shown_deal(store: Store, game: str, day: date) -> DailyDeal:
    options, result = options_of(game, day), daily.find(store, game, day)
    return {
        "game": game,
        "day": day.isoformat(),
        "difficulty": setup_of(game).difficulty,
        "roles": [role for role in options.roles or () if role],
        "streak": streak(daily.days_finished(store, game), day),
        "result": _shown_result(store, result) if result else None,
    }


async def _result_when_over(call: Call, game: str, day: date) -> Result:
    """Until then, the bot's game would give the deal away."""
    setup_of(game)
    result = await call.database.read(lambda store: daily.find(store, game, day))
    if not result or result.state == "playing":
        raise RefusedError(WORDS.say("daily.not-over"))
    return result


@routes.get("/daily/{day}")
async def deals(call: Call, day: date) -> object:
    return await call.database.read(lambda store: [_shown_deal(store, game, day) for game in daily_games()])


@routes.get("/daily/{day}/{game}")
async def deal(call: Call, day: date, game: str) -> object:
    return await call.database.read(lambda store: _shown_deal(store, game, day))


@routes.post("/daily/{day}/{game}")
async def begin(call: Call, day: date, game: str, request: Body) -> object:
    """The day's one table, whether or not it is new."""
    table = daily_table(game, day).stored
    result = await call.database.write(lambda store: daily.begin(store, table))
    if await call.database.edition(result.table) is None:
        raise RefusedError(WORDS.say("daily.deleted"))
    return {"id": result.table}


@routes.post("/daily/{day}/{game}/bot")
async def bot_turn(call: Call, day: date, game: str, request: Body) -> object:
    """The page asks for each turn, so the bot works only while a page is open."""
    result = await _result_when_over(call, game, day)
    if not result.bot or result.bot.won is None:
        played = await after_turn(call.service.thinker, game, day, result.bot)
        if played and played != result.bot:
            await call.database.write(lambda store: daily.keep_bot_game(store, result, played))
    return await deal(call, day, game)


@routes.post("/daily/{day}/{game}/watch")
async def watch_bot(call: Call, day: date, game: str, request: Body) -> object:
    played = (await _result_when_over(call, game, day)).bot
    if not played or played.won is None:
        raise RefusedError(WORDS.say("daily.bot-playing"))
    return await opened(call, table_to_watch(played))
