"""Why a Rome Must Fall move is not on offer. These checks ask the predicates that the offers are made from."""

from vallum.engine.codes import unpack
from vallum.engine.ruleset import Referee
from vallum.games.rome_must_fall.rules.flow import awaits_chance
from vallum.games.rome_must_fall.rules.notation import ABILITY, CATALOGUE, COLOUR, TRACKER
from vallum.games.rome_must_fall.rules.romans import (
    SIX,
    colour_to_roll,
    glory_price,
    is_ready,
    unassigned_values,
    unspent_sixes,
    values_showing,
)
from vallum.games.rome_must_fall.rules.state import MOST_CUBES, SIDES, TRIBES, Ability, Colour, Phase, State, Verb
from vallum.i18n.catalogue import Message
from vallum.jit.bits import has

require = Referee(CATALOGUE)


def check(state: State, move: int, prompt: Message) -> None:
    verb, first, value, _ = unpack(move)
    require((verb == Verb.ROLL) == awaits_chance(state), "not-now", prompt=prompt)
    if verb in (Verb.HOLD, Verb.YIELD):
        require(state.phase == Phase.HOLD, "nothing-to-hold")
        return
    require(state.phase != Phase.HOLD, "not-now", prompt=prompt)
    match verb:
        case Verb.ROLL:
            require(first == colour_to_roll(state), "other-die", colour=COLOUR[colour_to_roll(state)])
            require(1 <= value <= SIDES[first], "die-range", colour=COLOUR[first], limit=SIDES[first])
        case Verb.REROLL | Verb.RAISE:
            _adjustment(state, verb, first, value)
        case Verb.ASSIGN:
            require(not state.assigned[first], "tracker-taken", tracker=TRACKER[first])
            require(has(unassigned_values(state), value), "no-such-value", value=value)
        case Verb.END:
            require(not unassigned_values(state), "dice-left")
        case _:
            _glory(state, verb, first)


def _adjustment(state: State, verb: int, colour: int, value: int) -> None:
    ability = Ability.GRAIN_PRODUCTION if verb == Verb.REROLL else Ability.SALT_MINES
    require(has(state.abilities, ability), "ability-lost", ability=ABILITY[ability])
    require(state.phase == Phase.ADJUST, "too-late-to-adjust")
    require(is_ready(state, ability), "ability-used", ability=ABILITY[ability])
    showing = colour != Colour.BLACK and has(values_showing(state, colour), value)
    require(showing, "no-such-die", colour=COLOUR[colour], value=value)
    require(verb == Verb.REROLL or value < SIX, "raise-six")


def _glory(state: State, verb: int, tracker: int) -> None:
    require(state.phase != Phase.ASSIGN, "too-late-for-glory")
    require(unspent_sixes(state) >= glory_price(verb), "sixes", price=glory_price(verb), held=unspent_sixes(state))
    if verb == Verb.GLORY_CUBE:
        require(state.cubes < MOST_CUBES, "reserve-full", limit=MOST_CUBES)
    elif verb == Verb.GLORY_RESTORE:
        require(state.red_dice, "no-red-die")
    else:
        require(has(state.abilities, Ability.ROMAN_OFFENSIVE), "ability-lost", ability=ABILITY[Ability.ROMAN_OFFENSIVE])
        require(has(TRIBES, tracker), "erase-raid")
        require(state.lost[tracker], "nothing-to-erase", tracker=TRACKER[tracker])
