"""Rome Must Fall's positions. Unlike the other games, it can start from any step of a turn."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from vallum.core.errors import PositionError
from vallum.core.schema import Schema, between, keyed_by, named, require, set_of, validate
from vallum.engine.ruleset import Position
from vallum.games.rome_must_fall.rules.barbarians import shortfall
from vallum.games.rome_must_fall.rules.notation import ABILITY, CATALOGUE, COLOUR, STEP, TRACKER
from vallum.games.rome_must_fall.rules.romans import SIX, colour_to_roll, unspent_sixes
from vallum.games.rome_must_fall.rules.sheet import Sheet, built_in_sheet
from vallum.games.rome_must_fall.rules.state import (
    ALL_ABILITIES,
    DICE,
    FATAL_FIRES,
    LONGEST_TRACK,
    MOST_CUBES,
    MOST_RED_DICE,
    SIDES,
    TRACKERS,
    TURNS,
    Ability,
    Colour,
    Icon,
    Phase,
    State,
)
from vallum.i18n.catalogue import Argument, Message
from vallum.i18n.vocabulary import squash
from vallum.jit.bits import bit, mask_of

_ADJUSTMENTS = ABILITY.subset("once-a-turn ability", mask_of([Ability.SALT_MINES, Ability.GRAIN_PRODUCTION]))
_ROMAN_COLOUR = COLOUR.subset("colour", mask_of([Colour.WHITE, Colour.RED]))
Value = Annotated[int, between(1, SIX)]


class Dice(Schema):
    white: list[Value] = []
    red: list[Annotated[int, between(1, SIDES[Colour.RED] + 1)]] = []


class DicePosition(Schema):
    game: str
    version: int = 1
    turn: Annotated[int, between(1, TURNS)] = 1
    cubes: Annotated[int, between(0, MOST_CUBES)] = 2
    red_dice: Annotated[int, between(0, MOST_RED_DICE)] = 0
    fires: Annotated[int, between(0, FATAL_FIRES - 1)] = 0
    lost: Annotated[dict[str, Annotated[int, between(0, LONGEST_TRACK)]], keyed_by(TRACKER)] = {}
    abilities: Annotated[int, set_of(ABILITY)] = ALL_ABILITIES
    sheet: Sheet | None = None
    outcome: Any = None

    step: Annotated[int, named(STEP)] = Phase.ROLL
    dice: Dice = Dice.model_construct()
    used: Annotated[int, set_of(_ADJUSTMENTS)] = 0
    rerolling: Annotated[int, named(_ROMAN_COLOUR)] | None = None
    sixes_spent: Annotated[int, between(0, DICE)] = 0
    assigned: Annotated[dict[str, Value], keyed_by(TRACKER)] = {}
    resolved: Annotated[int, between(0, TRACKERS - 1)] = 0
    black: Annotated[int, between(1, SIDES[Colour.BLACK])] | None = None


def write_fields(state: State) -> Position:
    def showing(colour: int) -> list[int]:
        return [value for value in range(1, SIX + 1) for _ in range(state.dice[colour, value])]

    return {
        "step": STEP[state.phase],
        "turn": state.turn,
        "cubes": state.cubes,
        "red_dice": state.red_dice,
        "fires": state.fires,
        "lost": {name: state.lost[tracker] for tracker, name in TRACKER.names.items()},
        "abilities": ABILITY.listed(state.abilities),
        "dice": {name: showing(colour) for colour, name in _ROMAN_COLOUR.names.items()},
        "used": ABILITY.listed(state.used),
        "rerolling": COLOUR[state.rerolling] if state.phase == Phase.REROLL else None,
        "sixes_spent": state.sixes_spent,
        "assigned": {name: state.assigned[each] for each, name in TRACKER.names.items() if state.assigned[each]},
        "resolved": state.resolved,
        "black": state.black or None,
    }


def _impossible(cause: str, **args: Argument) -> Message:
    return CATALOGUE.message(f"impossible.{cause}", **args)


def read_position(data: Mapping[str, Any]) -> State:
    position = validate(DicePosition, data, PositionError, CATALOGUE)
    require(position.outcome is None, "outcome", CATALOGUE.message("position.over"))
    state, sheet = State(), position.sheet or built_in_sheet()
    sheet.lay_into(state)
    state.turn, state.cubes, state.red_dice = position.turn, position.cubes, position.red_dice
    state.fires, state.abilities = position.fires, position.abilities
    for name, marks in position.lost.items():
        length = state.track_lengths[TRACKER.read(name)]
        require(marks <= length, f"lost.{name}", _impossible("marks", length=length, marks=marks))
        state.lost[TRACKER.read(name)] = marks
    _read_turn(state, position)
    return state


def require_stated(state: State, stated: Collection[str]) -> None:
    """The defaults are those of the first turn, so a file must give each field that its marked spaces have changed."""
    icons = {state.icons[tracker, space] for tracker in range(TRACKERS) for space in range(state.lost[tracker])}
    changed = {
        "turn": icons and state.phase < Phase.ATTACK,
        "fires": icons & {Icon.FIRE, Icon.ROME},
        "red_dice": Icon.RED_DIE in icons,
        "abilities": any(Icon.ABILITY <= icon < Icon.BONUS for icon in icons),
    }
    if missing := tuple(name for name, has_changed in changed.items() if has_changed and squash(name) not in stated):
        raise PositionError(_impossible("not-stated", fields=missing))


def _read_turn(state: State, position: DicePosition) -> None:
    step, white, red = position.step, position.dice.white, position.dice.red
    in_hand, assigned = len(white) + len(red), len(position.assigned)
    total = in_hand + assigned + (step == Phase.REROLL)
    require(total < DICE if step == Phase.ROLL else total == DICE, "dice", _impossible("dice", total=total))
    require(len(red) <= MOST_RED_DICE, "dice.red", _impossible("red-dice", limit=MOST_RED_DICE))
    fits = {
        "assigned": bool(assigned) == (step >= Phase.ASSIGN) and (assigned == DICE or step <= Phase.ASSIGN),
        "used": not position.used or Phase.ROLL < step < Phase.ASSIGN,
        "rerolling": (position.rerolling is not None) == (step == Phase.REROLL),
        "sixes_spent": bool(position.sixes_spent) == (step == Phase.GLORY),
        "resolved": not position.resolved or step >= Phase.ATTACK,
        "black": (position.black is not None) == (step == Phase.HOLD),
    }
    for field, fitting in fits.items():
        require(fitting, field, _impossible("step", step=STEP[step]))

    state.used = position.used | (bit(Ability.GRAIN_PRODUCTION) if step == Phase.REROLL else 0)
    for colour, value in [*((Colour.WHITE, value) for value in white), *((Colour.RED, value) for value in red)]:
        require(step != Phase.ROLL or colour == colour_to_roll(state), "dice", _impossible("colours"))
        state.dice[colour, value] += 1
        state.rolled += 1
    raised = red.count(SIDES[Colour.RED] + 1)
    may_be_raised = state.used & bit(Ability.SALT_MINES) or step == Phase.ASSIGN
    require(raised <= bool(may_be_raised), "dice.red", _impossible("raised"))
    if step != Phase.ROLL:
        state.rolled = DICE
    for name, value in position.assigned.items():
        state.assigned[TRACKER.read(name)] = value
    state.phase, state.rerolling, state.sixes_spent = step, position.rerolling or 0, position.sixes_spent
    state.resolved, state.black = position.resolved, position.black or 0
    require(unspent_sixes(state) >= 0, "sixes_spent", _impossible("sixes"))
    require(step != Phase.HOLD or 0 < shortfall(state) <= state.cubes, "step", _impossible("hold"))
