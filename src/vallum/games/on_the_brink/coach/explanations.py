"""Which explanation fits a line of On the Brink's log, and where in its rules to read more."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile

from vallum.coach.explanations import Cause
from vallum.engine import hooks
from vallum.engine.codes import NONE, Journal, Moves
from vallum.engine.happenings import Happening
from vallum.engine.match import Match, Step
from vallum.games.on_the_brink.rules.notation import COLOUR
from vallum.games.on_the_brink.rules.state import PURPLE, NewEvent, NewRole, State, StrainCard
from vallum.games.on_the_brink.rules.virulent_strain import afflicts
from vallum.games.pandemic.coach.explanations import EXPLANATIONS as PANDEMIC
from vallum.games.pandemic.rules.state import Role
from vallum.games.pandemic_family.explanations import CardGameExplanations, move_behind
from vallum.games.pandemic_family.rules.pieces import is_role
from vallum.i18n.catalogue import Argument
from vallum.jit.bits import has
from vallum.jit.enums import names_of

_NEW_EVENTS = frozenset(names_of(NewEvent).values())
_MUTATION_CARDS = ("mutation-1", "mutation-2")
_ROLE_OF_VERB = {"recover": "archivist", "obtain": "epidemiologist", "sample": "field-operative"}
_ROLE_OF_KIND = {"contained": "containment-specialist", "looked": "troubleshooter", "card-shown": "troubleshooter"}
_STRAIN_CARD_OF_KIND = {
    "strain-returned": "hidden-pocket",
    "strain-cubes-lost": "unacceptable-loss",
    "cube-doubled": "chronic-effect",
    "extra-card-earned": "rate-effect",
    "outbreak-doubled": "slippery-slope",
}
_TRAVEL = ("drive", "direct", "charter", "shuttle")


def _power(role: str) -> Cause:
    return "power", {"role": role}


def _strain_card(card: Argument) -> Cause:
    return "strain-card", {"strain_card": card}


def _backwards(history: Sequence[Step], step: int, index: int) -> Iterator[Happening]:
    """What happened before, in the same turn."""
    for number in range(step, -1, -1):
        for each in reversed(history[number].happenings[: index if number == step else None]):
            if each.kind == "turn-began":
                return
            yield each


def _state_before(game: Match, step: int) -> State | None:
    """A seeded chance step keeps no state, so it is played again from the last step that does. Set-up has none."""
    kept = next((number for number in range(step, -1, -1) if game.steps[number].before), None)
    if kept is None:
        return None
    state: State = game.state_before(kept)
    for each in game.steps[kept:step]:
        if each.correction:
            state.restore(each.correction.after)
        else:
            hooks.play(state, Journal(), Moves(), each.code)
    return state


def _latest(earlier: Sequence[Happening], *kinds: str) -> Happening | None:
    return next((each for each in earlier if each.kind in kinds), None)


def _mutation(card: Argument) -> Cause:
    return "mutation-card" if card in _MUTATION_CARDS else "mutation-event", {"card": card}


def _of_bottom_card(earlier: Sequence[Happening]) -> Cause | None:
    asker = _latest(earlier, "crisis-began", "mutation-began", "card-turned")
    return _mutation(asker.args["card"]) if asker and asker.kind != "crisis-began" else None


def _of_cube(earlier: Sequence[Happening]) -> Cause | None:
    markers = ("purple-grew", "cube-doubled", "strain-card-acted", "mutation-began", "bottom-turned")
    cause = _latest(earlier, *markers, "spilled", "card-turned")
    if cause is None or cause.kind not in markers:
        return None
    if cause.kind == "purple-grew":
        return cause.kind, {}
    if cause.kind in ("cube-doubled", "strain-card-acted"):
        return _strain_card(cause.args.get("strain_card", "chronic-effect"))
    return _of_bottom_card(earlier)


def _is_ban_late(earlier: Sequence[Happening]) -> bool:
    """It was played after this Infect step's first card, when the number of cards was already fixed."""
    before_ban = dropwhile(lambda each: each.args.get("card") != "commercial-travel-ban", earlier)
    return any(each.kind == "card-turned" for each in before_ban)


def _of_infection(happening: Happening, earlier: Sequence[Happening], before: State) -> Cause | None:
    kind, card = happening.kind, happening.args.get("card")
    if kind == "cube-added":
        return _of_cube(earlier)
    if kind == "bottom-turned":
        return ("mutation-card-skipped", {}) if card in _MUTATION_CARDS else _of_bottom_card(earlier)
    if kind == "mutation-began" or (kind == "card-turned" and card in _MUTATION_CARDS):
        return _mutation(card)
    if kind == "card-turned" and before.extra_card:
        return "longer-step", {}
    if kind in ("card-turned", "crisis-began") and before.travel_ban != NONE and not _is_ban_late(earlier):
        return f"{kind}-under-ban", {}
    if kind == "overflowed":  # purple has a chain of its own, after that of the card's colour
        start = _latest(earlier, "purple-grew", "overflowed")
        return ("overflowed", {}) if start and start.kind == "purple-grew" else None
    if kind in ("strain-card-acted", "strain-card-lasts"):
        return _strain_card(happening.args["strain_card"])
    return _strain_card(_STRAIN_CARD_OF_KIND[kind]) if kind in _STRAIN_CARD_OF_KIND else None


def _of_removal(happening: Happening, earlier: Sequence[Happening], move: list[str], before: State) -> Cause | None:
    if earlier and earlier[0].kind == "contained":
        return _power("containment-specialist")
    if move[:2] == ["play", "new-assignment"]:
        return "cleared", {}
    # The Medic leaves no cured cube for the Mobile Hospital to take.
    by_medic = is_role(before, Role.MEDIC) and has(before.settled, COLOUR.read(happening.args["colour"]))
    is_own_drive = move[0] == "drive" and len(move) == 2
    return ("event", {"card": "mobile-hospital"}) if is_own_drive and before.mobile_hospital and not by_medic else None


def _of_cure(move: list[str], before: State) -> Cause | None:
    colour = COLOUR.read(move[1])
    if "samples" in move:
        return _power("field-operative")
    if colour == PURPLE:
        return "purple-cure", {}
    is_dearer = afflicts(before, StrainCard.COMPLEX_MOLECULAR_STRUCTURE, colour)
    return _strain_card("complex-molecular-structure") if is_dearer else None


def _of_move(kind: str, move: list[str], before: State) -> Cause | None:
    if move[0] in _ROLE_OF_VERB and kind in ("recovered", "passed", "cubes-removed", "sampled"):
        return _power(_ROLE_OF_VERB[move[0]])
    if move[0] == "cure" and kind in ("discarded", "samples-returned", "settled"):
        return _of_cure(move, before)
    if move[0] == "release" and kind == "samples-returned":
        return "released", {}
    if move[:2] == ["play", "new-assignment"] and kind in ("samples-returned", "discarded", "actions-gained"):
        return ("became-generalist" if kind == "actions-gained" else "role-given-up"), {}
    if move[0] in _TRAVEL and kind == "pawn-moved":
        if len(move) > 2 and not is_role(before, Role.DISPATCHER):
            return "event", {"card": "special-orders"}
        if move[0] == "direct" and is_role(before, NewRole.TROUBLESHOOTER):
            return _power("troubleshooter")
    return None


def _of_disease(happening: Happening, before: State) -> Cause | None:
    if happening.kind == "eradicated" and before.virulent_strain and happening.args["colour"] != COLOUR[PURPLE]:
        is_spared = before.strain not in (NONE, COLOUR.read(happening.args["colour"]))
        return None if is_spared or has(before.strain_cards, StrainCard.HIDDEN_POCKET) else ("eradicated-strain", {})
    return ("won-with-mutation", {}) if happening.kind == "won" and before.mutation else None


class BrinkExplanations(CardGameExplanations):
    def cause(self, game: Match, history: Sequence[Step], step: int, index: int) -> Cause:
        happening, before = history[step].happenings[index], _state_before(game, step)
        earlier, move = list(_backwards(history, step, index)), move_behind(history, step)
        if happening.kind in _ROLE_OF_KIND:
            return _power(_ROLE_OF_KIND[happening.kind])
        if before is None:
            return super().cause(game, history, step, index)
        return (
            (_of_removal(happening, earlier, move, before) if happening.kind == "cubes-removed" else None)
            or _of_infection(happening, earlier, before)
            or _of_move(happening.kind, move, before)
            or _of_disease(happening, before)
            or super().cause(game, history, step, index)
        )

    def topic(self, name: str, args: Mapping[str, Argument]) -> str | None:
        """Each new role, Event and card of the strain has a section of its own name."""
        if name == "power" or name == "strain-card" or (name == "event" and args["card"] in _NEW_EVENTS):
            return str(args[{"power": "role", "strain-card": "strain_card", "event": "card"}[name]])
        return super().topic(name, args)


EXPLANATIONS = BrinkExplanations(
    {
        **PANDEMIC.topics,
        "field-operative": "released",
        "commercial-travel-ban": "travel-ban-ended card-turned-under-ban crisis-began-under-ban",
        "new-assignment": "became-generalist role-given-up",
        "virulent-strain": "strain-card-turned strain-chosen",
        "hidden-pocket": "eradicated-strain",
        "rate-effect": "longer-step",
        "mutation": "mutation-fizzled",
        "mutation-cards": "mutation-card mutation-card-skipped",
        "mutation-events": "mutation-drawn mutation-event",
        "purple-in-the-infect-step": "purple-grew",
        "curing-purple": "purple-cure",
        "winning-with-mutation": "won-with-mutation",
    }
)
