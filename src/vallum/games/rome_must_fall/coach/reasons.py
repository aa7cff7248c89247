"""Why a turn of Rome Must Fall is worse than another. Every clause is true of the whole turn as it was played."""

from collections.abc import Iterator, Sequence

from vallum.coach.remarks import Remark
from vallum.coach.review.stretches import Stretch
from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of, unpack
from vallum.games.rome_must_fall.rules.barbarians import attacker, shortfall
from vallum.games.rome_must_fall.rules.notation import COLOUR, PATH_ICON, TRACKER
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE, RAIDERS, Icon, State, Verb
from vallum.jit.bits import has

MOST_REASONS = 2
POWERS = {
    Verb.REROLL: "reroll",
    Verb.RAISE: "raise",
    Verb.GLORY_ERASE: "erase",
    Verb.GLORY_CUBE: "cube",
    Verb.GLORY_RESTORE: "restore",
}
_WEIGHTS = {"nothing": 0.3, "none": 1.0, "red-cube": 1.5, "fire": 3.0, "rome": 6.0}  # of stakes; the rest weigh 2


def _stake(state: State, tracker: int) -> str:
    """What it would cost to lose to a tracker now."""
    if state.lost[tracker] == state.track_lengths[tracker]:
        return "nothing" if has(RAIDERS, tracker) else "fire"
    icon = state.icons[tracker, state.lost[tracker]]
    if icon >= Icon.BONUS:
        return "bonus"
    if icon >= Icon.ABILITY and not has(state.abilities, icon - Icon.ABILITY):
        return "none"
    if icon == Icon.RED_DIE or (icon == Icon.RED_CUBE and not state.cubes):
        return "red-die" if state.red_dice < MOST_RED_DICE else "none"
    return PATH_ICON[icon]


def _weakest_defence(played: State, better: State) -> Iterator[Remark]:
    """Of the trackers that got a lower die, the one where that risks most."""
    holds, found = RULES.odds(played).holds, list[tuple[float, Remark]]()
    for tracker, name in TRACKER.names.items():
        die, other = played.assigned[tracker], better.assigned[tracker]
        if 0 < die < other and holds[name][die][0] < 1:
            ours, theirs, stake = holds[name][die], holds[name][other], _stake(played, tracker)
            args = {"tracker": name, "die": die, "other": other}
            if ours[0] < theirs[0]:
                remark = Remark("fault.die", args | {"chance": ours[0], "best": theirs[0], "stake": stake})
            else:  # neither ever holds unaided, so each pip is a cube
                remark = Remark("fault.die-cubes", args | {"count": other - die})
            gain = sum(theirs[: played.cubes + 1]) - sum(ours[: played.cubes + 1])
            found.append((gain * _WEIGHTS.get(stake, 2.0), remark))
    if found:
        yield max(found, key=lambda each: each[0])[1]


def power_remark(key: str, code: int) -> Remark:
    verb, first, value, _ = unpack(code)
    if verb in (Verb.REROLL, Verb.RAISE):
        return Remark(f"{key}-{POWERS[verb]}", {"die": value, "colour": COLOUR[first]})
    return Remark(f"{key}-{POWERS[verb]}", {"tracker": TRACKER[first]} if verb == Verb.GLORY_ERASE else {})


def _powers(own: Sequence[int], rest: Sequence[int], better: Sequence[int]) -> Iterator[Remark]:
    """`own` is the stretch that is judged, and `rest` is that and all that followed a re-roll."""
    missed = [code for code in better if kind_of(code) in POWERS and own.count(code) < better.count(code)]
    needless = [code for code in own if kind_of(code) in POWERS and own.count(code) > better.count(code)]
    for code in dict.fromkeys(missed):
        if code not in rest:
            yield power_remark("fault.missed", code)
        elif rest.count(code) < better.count(code):
            yield Remark("fault.less-glory", {"count": rest.count(code), "best": better.count(code)})
        elif kind_of(code) == Verb.RAISE:
            yield power_remark("fault.late", code)
    for code in dict.fromkeys(needless):
        # A line that stops at a re-roll could still raise afterwards.
        is_early = kind_of(code) == Verb.RAISE and kind_of(better[-1]) == Verb.REROLL
        yield power_remark("fault.early" if is_early else "fault.needless", code)


def dice_reasons(stretches: Sequence[Stretch], marked: Stretch, better: Sequence[int]) -> list[Remark]:
    """`stretches` are the whole turn, and `better` is what should have been played in place of the marked one."""
    before, reached, verb = marked.before, marked.before.copy(), kind_of(marked.codes[0])
    if verb in (Verb.HOLD, Verb.YIELD):
        tracker = attacker(before)
        args = {"tracker": TRACKER[tracker], "count": shortfall(before), "stake": _stake(before, tracker)}
        return [Remark("fault.holds" if verb == Verb.HOLD else "fault.yields", args)]
    for code in better:
        hooks.play(reached, Journal(), Moves(), code)
    rest = [code for each in stretches if each.step >= marked.step for code in each.codes]
    found = [*list(_powers(marked.codes, rest, better))[:MOST_REASONS], *_weakest_defence(marked.after, reached)]
    if not found:
        pairs = list(zip(marked.codes, better, strict=False))
        ours, theirs = map(RULES.notation.write, next((pair for pair in pairs if pair[0] != pair[1]), pairs[-1]))
        return [Remark("fault.move", {"move": ours, "other": theirs})]
    return found[:MOST_REASONS]
