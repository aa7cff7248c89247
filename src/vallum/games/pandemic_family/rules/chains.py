"""Cubes arriving in a city, and the chain of outbreaks or sacks that may follow."""

from vallum.engine.codes import Journal, note
from vallum.games.pandemic_family.rules.pieces import add_damage
from vallum.games.pandemic_family.rules.state import CardGameState, Happened
from vallum.jit.bits import bit, members
from vallum.jit.decorators import Hook, rule
from vallum.jit.enums import Enumeration, auto


class Struck(Enumeration):
    TAKEN = auto()  # the cube was placed, or legions fell in its stead
    PREVENTED = auto()
    FULL = auto()


@Hook
def strike(state: CardGameState, journal: Journal, city: int, colour: int) -> int:
    """Try to add one cube to a city, and say how that went."""
    raise NotImplementedError


@Hook
def overflow(state: CardGameState, journal: Journal, city: int, colour: int) -> int:
    """Do what else an overflow does to its own city, and give the cities that it spills into."""
    raise NotImplementedError


@rule
def attack(state: CardGameState, journal: Journal, city: int, colour: int, cubes: int) -> None:
    """Add cubes one by one. The city overflows once at most, however many are left over."""
    for _ in range(cubes):
        struck = strike(state, journal, city, colour)
        if struck == Struck.FULL:
            chain(state, journal, city, colour)
        if struck != Struck.TAKEN or state.outcome:
            return


@rule
def chain(state: CardGameState, journal: Journal, first: int, colour: int) -> None:
    """Overflow a city, and wave by wave each full city that this reaches. None overflows twice."""
    wave = bit(first)
    overflowing = wave
    while wave:
        before = overflowing
        for city in members(wave):
            note(journal, Happened.OVERFLOWED, city, colour, state.damage + 1)
            neighbours = overflow(state, journal, city, colour)
            add_damage(state)
            for neighbour in members(neighbours & ~overflowing):
                if state.outcome:
                    return
                note(journal, Happened.SPILLED, city, neighbour, colour)
                if strike(state, journal, neighbour, colour) == Struck.FULL:
                    overflowing |= bit(neighbour)
            if state.outcome:
                return
        wave = overflowing & ~before
