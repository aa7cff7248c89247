"""The daily deal's derivation, which is fixed for ever, and the logic of its results."""

import asyncio
import hashlib
from datetime import date, timedelta
from pathlib import Path

import pytest

import vallum
from vallum.bots.planner import Planner
from vallum.engine.game import Game
from vallum.engine.starting import from_record
from vallum.games.rome_must_fall.coach.review import DiceReviewer
from vallum.tables.daily.bot_game import after_turn
from vallum.tables.daily.deals import daily_games, daily_match
from vallum.tables.daily.results import read_result, streak
from vallum.tables.errors import RefusedError

DAY, LEAP_DAY = date(2027, 1, 1), date(2040, 2, 29)
SAMPLE = (Path(__file__).parents[1] / "samples" / "daily-1.json").read_text("utf-8")
PINNED = [
    ("pandemic", DAY, 255500290902940, ["quarantine-specialist", "researcher"], "deal one-quiet-night", "3418146eef70"),
    ("pandemic", LEAP_DAY, 128419775300630, ["scientist", "dispatcher"], "deal karachi", "3c29b238a930"),
    ("fall-of-rome", DAY, 35506378462923, ["praefectus-fabrum", "vestalis"], "deal patrae/white", "d5b5563e9205"),
    ("fall-of-rome", LEAP_DAY, 253931151351897, ["vestalis", "mercator"], "deal roma/orange", "3c002db9d082"),
    ("rome-must-fall", DAY, 21850315523808, None, "roll white 6", "6e127773944e"),
    ("rome-must-fall", LEAP_DAY, 195877718879696, None, "roll white 2", "91ae8e9a02f3"),
]


def chance_digest(match):
    """Of every card and die in a game of the least moves in the notation's order, with `end` before all."""
    while not match.outcome:
        match.play(min(map(str, match.legal_moves()), key=lambda move: (move not in ("end", "continue"), move)))
    steps = "\n".join(step.notation for step in match.history if not step.seat)
    return hashlib.sha256(steps.encode()).hexdigest()[:12]


@pytest.mark.parametrize(("game", "day", "seed", "roles", "last_dealt", "digest"), PINNED)
def test_a_date_keeps_its_deal(field_trials, game, day, seed, roles, last_dealt, digest):
    match = daily_match(game, day)
    options = match.header.options
    assert (match.name, match.seed, options.roles, match.history[-1].notation) == (game, seed, roles, last_dealt)
    assert (options.difficulty, match.spec.chosen(options)) == ("standard" if roles else "normal", {})
    assert chance_digest(match) == digest


def test_variants_and_other_games_have_no_daily_deal(pig, field_trials):
    assert sorted(daily_games()) == ["fall-of-rome", "pandemic", "rome-must-fall"]
    with pytest.raises(RefusedError, match="no daily deal"):
        daily_match(field_trials.name, DAY)


@pytest.mark.parametrize(
    ("days_ago", "days"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0), ([-1, 0], 1), ([0, 2], 1)]
)
def test_a_streak_lasts_until_a_day_is_missed(days_ago, days):
    assert streak({DAY - timedelta(each) for each in days_ago}, DAY) == days


def test_a_stored_result_keeps_opening():
    result = read_result(SAMPLE)
    assert (result.game, result.day, result.state, result.hints, result.undos) == ("rome-must-fall", DAY, "lost", 2, 1)
    assert from_record(result.bot.record).outcome.won == result.bot.won
    assert [read_result(text) for text in ("", "[]", "{}", SAMPLE[:50], '{"version": 1}')] == [None] * 5
    with pytest.raises(RefusedError, match="later release"):
        read_result('{"version": 2}')


class WholeSearchOnly:
    """A thinker whose searcher has no `think`, which might answer shallowly."""

    def __init__(self, compiling=False):
        self.compiling = compiling

    async def prepare(self, game):
        pass

    def is_compiling(self, game):
        return self.compiling

    async def think_in_background(self, work):
        return work(self)

    def work_out(self, query):
        return query.answer(Planner.shipped(query.game))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "level"), [("pandemic", "master"), ("rome-must-fall", "expert")])
def test_the_bot_makes_the_moves_of_the_level_that_is_named(monkeypatch, game, level):
    monkeypatch.setattr(DiceReviewer, "is_exact", lambda *_: False)
    assert asyncio.run(after_turn(WholeSearchOnly(compiling=True), game, DAY, None)) is None
    played = None
    for _ in range(2):
        played = asyncio.run(after_turn(WholeSearchOnly(), game, DAY, played))
    direct = Game(match := daily_match(game, DAY))
    last_turn = match.state.turn + 2
    while match.state.turn < last_turn:
        direct.play(vallum.bot(level).choose(direct))
    assert (played.level, played.turn, played.won, played.record) == (level, last_turn, None, direct.record())
