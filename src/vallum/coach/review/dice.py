"""Judging a stretch of Rome Must Fall: exactly where the cache has the solution, and else by the estimate."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from vallum.bots.rome_must_fall.estimate import shipped_estimate
from vallum.bots.rome_must_fall.solver.solution import UnsolvedError
from vallum.bots.rome_must_fall.strategies import Strategy, exactly
from vallum.coach.remarks import Remark
from vallum.coach.review.stretches import Stretch, Verdict
from vallum.coach.survival import best_moves
from vallum.core import engine
from vallum.core.codes import Journal, Moves, kind_of, unpack
from vallum.games.rome_must_fall.barbarians import attacker, shortfall
from vallum.games.rome_must_fall.notation import PATH_ICON, TRACKER
from vallum.games.rome_must_fall.ruleset import RULES
from vallum.games.rome_must_fall.state import Icon, State, Verb

LEAST_EXACT_LOSS = 0.005
ESTIMATES_ERROR = 0.01
_ROUNDING = 1e-6
_POWERS = {
    Verb.REROLL: "reroll",
    Verb.RAISE: "raise",
    Verb.GLORY_ERASE: "erase",
    Verb.GLORY_CUBE: "cube",
    Verb.GLORY_RESTORE: "restore",
}


def _stake(state: State) -> str:
    tracker = attacker(state)
    if state.lost[tracker] == state.track_lengths[tracker]:
        return "overrun"
    icon = state.icons[tracker, state.lost[tracker]]
    return "bonus" if icon >= Icon.BONUS else PATH_ICON[icon]


def _weakest_defence(played: State, better: State) -> Iterator[Remark]:
    """Of the trackers that got a lower die, the one whose chance to hold fell most."""
    holds, found = RULES.odds(played).holds, list[dict[str, Any]]()
    for tracker, name in TRACKER.names.items():
        die, other = played.assigned[tracker], better.assigned[tracker]
        if 0 < die < other:
            found.append(
                {
                    "tracker": name,
                    "die": die,
                    "other": other,
                    "chance": holds[name][die][0],
                    "best": holds[name][other][0],
                }
            )
    if found:
        yield Remark("fault.die", max(found, key=lambda each: each["best"] - each["chance"]))


def _reasons(stretch: Stretch, codes: list[int]) -> Iterator[Remark]:
    before, better, own = stretch.before, stretch.before.copy(), list(map(kind_of, stretch.codes))
    if own[0] in (Verb.HOLD, Verb.YIELD):
        args = {"tracker": TRACKER[attacker(before)], "count": shortfall(before), "stake": _stake(before)}
        yield Remark("fault.holds" if own[0] == Verb.HOLD else "fault.yields", args)
        return
    for code in codes:
        engine.play(better, Journal(), Moves(), code)
    ends_early = kind_of(codes[-1]) == Verb.REROLL, own[-1] == Verb.REROLL
    for code in codes:
        verb, first, value, _ = unpack(code)
        is_missed = verb in _POWERS and stretch.codes.count(code) < codes.count(code)
        if is_missed and (not ends_early[1] or verb in (Verb.REROLL, Verb.RAISE)):
            yield Remark(f"fault.missed-{_POWERS[verb]}", {"die": value, "tracker": TRACKER[first]})
            break
    else:
        if needless := [code for code in stretch.codes if kind_of(code) in _POWERS and code not in codes]:
            yield Remark(f"fault.needless-{_POWERS[kind_of(needless[0])]}", {"die": unpack(needless[0])[2]})
    if not any(ends_early):
        yield from _weakest_defence(stretch.after, better)


def _judge(strategy: Strategy, stretch: Stretch, error: float) -> Verdict:
    lookahead, exact = strategy.lookahead(stretch.before), not error
    chance = lookahead.chance(stretch.before)
    loss = chance - lookahead.chance(stretch.after)
    if loss < _ROUNDING:
        return Verdict(chance, exact=exact)
    better = best_moves(strategy, stretch.before)
    is_mistake = loss >= max(LEAST_EXACT_LOSS, 3 * error)
    return Verdict(chance, loss, error, is_mistake, exact, tuple(better), None, list(_reasons(stretch, better)))


class DiceJudge:
    def __init__(self) -> None:
        self._exact, self._estimated = Strategy(exactly), Strategy(shipped_estimate())

    def __call__(self, stretch: Stretch) -> Verdict:
        with suppress(UnsolvedError):
            return _judge(self._exact, stretch, 0.0)
        return _judge(self._estimated, stretch, ESTIMATES_ERROR)
