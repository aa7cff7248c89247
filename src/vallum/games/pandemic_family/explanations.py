"""Which explanation fits a line of a card game's log."""

from collections.abc import Sequence
from typing import cast

from vallum.coach.explanations import Cause, Explanations
from vallum.engine.happenings import Happening
from vallum.engine.match import Match, Step
from vallum.games.pandemic_family.rules.pieces import hand_limit
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.i18n.vocabulary import SEAT

_ANSWERS = ("pay", "relocate", "order", "reveal", "roll", "choose", "remove", "pick", "send", "reinforce", "done")


def move_behind(history: Sequence[Step], step: int) -> list[str]:
    """Of a follow-up, a die or the Vestalis's draw, the move that asked for it."""
    while step and (
        history[step].notation.split()[0] in _ANSWERS
        or history[step].is_correction
        or (history[step].notation.startswith("draw") and _consults(history, step))
    ):
        step -= 1
    return history[step].notation.split()


def _consults(history: Sequence[Step], step: int) -> bool:
    return (
        next(
            (each.notation for each in reversed(history[:step]) if not each.notation.startswith(("pay", "correct"))), ""
        )
        == "consult"
    )


def _by_move(move: list[str]) -> Cause:
    if move[0] == "play":
        return "corrupt-event" if "corrupt" in move else "event", {"card": move[1]}
    if move[0] in ("deal", "discard", "place", "battle"):
        return {"deal": "dealt"}.get(move[0], move[0]), {}
    return "action", {"move": move[0]}


def _of_a_cube(caused: Sequence[Happening], index: int, *, setting_up: bool) -> Cause:
    kinds = ("spilled", "fell-back", "bottom-turned", "card-turned")
    cause = next(each for each in reversed(caused[: index + 1]) if each.kind in kinds)
    if cause.kind == "fell-back":
        retreat = [each.args for each in caused if each.kind == "fell-back"]
        return cause.kind, {**retreat[-1], "things": tuple(str(each["origin"]) for each in retreat)}
    name = {"bottom-turned": "bottom-cubes", "card-turned": "opening" if setting_up else "card-cube"}
    return name.get(cause.kind, cause.kind), {**caused[index].args, **cause.args}


def _with_cards(history: Sequence[Step], step: int, index: int) -> Cause:
    caused, move = history[step].happenings, move_behind(history, step)
    kind, earlier = caused[index].kind, {each.kind for each in caused[:index]}
    setting_up = any(each.notation.startswith("deal") for each in history[step:])
    if kind in ("cube-added", "fell-back") or (kind == "card-turned" and setting_up):
        return _of_a_cube(caused, index, setting_up=setting_up)
    if "overflowed" in earlier and kind in ("overflowed", "base-removed"):
        return "chained" if kind == "overflowed" else "fort-lost", {}
    if (
        kind == "cubes-removed"
        and move[0] != "treat"
        and earlier & {"pawn-moved", "settled"}
        and "battle-began" not in earlier
    ):
        return "cleared", {}
    return _by_move(move) if kind == "drew" and move[0] == "consult" else (kind, {})


class CardGameExplanations(Explanations):
    def cause(self, game: Match, history: Sequence[Step], step: int, index: int) -> Cause:
        happening = history[step].happenings[index]
        if happening.kind == "discarded" and history[step].notation.startswith("discard"):
            before = cast(CardGameState, game.state_before(step))
            return "discard", {"limit": hand_limit(before, SEAT.read(happening.args["seat"]))}
        return _with_cards(history, step, index)

    def cause_by_move(self, history: Sequence[Step], step: int) -> Cause:
        return _by_move(move_behind(history, step))
