"""Why a line of the log happened, from what its reader may see, and which part of the rules applies."""

from collections.abc import Sequence
from typing import NamedTuple

from vallum.engine.happenings import Happening
from vallum.engine.match import Step
from vallum.i18n.catalogue import Argument, Catalogue

_ANSWERS = ("pay", "relocate", "order", "reveal", "roll", "choose", "remove", "pick", "send", "reinforce", "done")

# The headings of docs/rules/, each with the explanations that it is the place to read more of.
_TOPICS = {
    "pandemic": {
        "set-up": "opening dealt",
        "the-turn": "turn-began actions-ended drew",
        "epidemics": "crisis-drawn crisis-began bottom-turned bottom-cubes intensified",
        "hand-limit": "discard",
        "infection": "card-turned card-cube restocked",
        "outbreaks": "overflowed chained spilled",
        "cures-and-eradication": "eradicated spared-by-eradication",
        "roles": "spared-by-role cleared",
        "events": "event corrupt-event step-shortened",
        "endings": "won lost",
        "actions": "action base-removed",
    },
    "fall-of-rome": {
        "set-up": "opening dealt place",
        "the-turn": "turn-began actions-ended drew",
        "battle": "battle die-rolled die-chosen",
        "revolts": "crisis-drawn crisis-began bottom-turned bottom-cubes intensified",
        "hand-limit": "discard",
        "invasion": "card-turned card-cube fell-back restocked",
        "when-a-cube-arrives": "defended ambushed",
        "sacks": "overflowed chained spilled fort-lost",
        "roma-caput-mundi": "turned-away",
        "vestalis": "returned",
        "events": "event corrupt-event step-shortened",
        "endings": "won lost",
        "actions": "action base-removed",
    },
    "rome-must-fall": {
        "the-turn": "turn-began die-rolled action",
        "abilities": "manpower",
        "resolving-the-attacks": "attacked held circle-lost raid-lost cubes-spent",
        "icons": "overrun fire-lit ability-lost strengthened die-reddened cube-lost",
        "endings": "won lost",
    },
}


class Why(NamedTuple):
    text: str
    topic: str


def _move_behind(history: Sequence[Step], step: int) -> list[str]:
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


def _by_move(move: list[str]) -> tuple[str, dict[str, Argument]]:
    if move[0] == "play":
        return "corrupt-event" if "corrupt" in move else "event", {"card": move[1]}
    if move[0] in ("deal", "discard", "place", "battle"):
        return {"deal": "dealt"}.get(move[0], move[0]), {}
    return "action", {"move": move[0]}


def _of_a_cube(caused: Sequence[Happening], index: int, *, setting_up: bool) -> tuple[str, dict[str, Argument]]:
    kinds = ("spilled", "fell-back", "bottom-turned", "card-turned")
    cause = next(each for each in reversed(caused[: index + 1]) if each.kind in kinds)
    if cause.kind == "fell-back":
        retreat = [each.args for each in caused if each.kind == "fell-back"]
        return cause.kind, {**retreat[-1], "things": tuple(str(each["origin"]) for each in retreat)}
    name = {"bottom-turned": "bottom-cubes", "card-turned": "opening" if setting_up else "card-cube"}
    return name.get(cause.kind, cause.kind), {**caused[index].args, **cause.args}


def _with_cards(history: Sequence[Step], step: int, index: int) -> tuple[str, dict[str, Argument]]:
    caused, move = history[step].happenings, _move_behind(history, step)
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


def why(game: str, history: Sequence[Step], step: int, index: int, words: Catalogue) -> Why:
    """`words` must extend to this package."""
    happening, topics = history[step].happenings[index], _TOPICS[game]
    if happening.kind.startswith("corrected"):
        return Why(words.say("why.corrected"), "the-turn")
    if game == "rome-must-fall":
        move = history[step].notation.split()[:1]
        name, args = (
            "manpower" if (happening.kind, move) == ("cube-gained", ["roll"]) else happening.kind,
            dict[str, Argument](),
        )
    else:
        move, (name, args) = _move_behind(history, step), _with_cards(history, step, index)
    if not any(name in names.split() for names in topics.values()):
        if history[step].is_correction:
            return Why(words.say("why.after-correction"), "the-turn")
        name, args = _by_move(move)
    key = next(key for key in (f"why.{game}.{name}", f"why.{name}") if key in words.entries)
    return Why(
        words.say(key, **{**happening.args, **args}), next(topic for topic in topics if name in topics[topic].split())
    )
