"""Random play under every combination of options, with the state checked after each step.

The tests play a sample uncompiled. `python tests/random_play.py GAMES` plays so many of each combination, compiled.
"""

import sys
from collections import Counter
from itertools import product

from vallum.engine.chance import below
from vallum.engine.codes import NONE, Journal, Moves, kind_of
from vallum.engine.hooks import awaits_chance, draw_roles, list_moves, play, seeded_chance
from vallum.engine.options import HAND_LIMITS, Options
from vallum.engine.registry import rules_for, rules_of
from vallum.games.fall_of_rome.rules.state import State as Rome
from vallum.games.on_the_brink.rules.state import State as Brink
from vallum.games.pandemic.rules.state import State as Pandemic
from vallum.games.pandemic_family.rules.pieces import change_cubes, held_cards, seat_over_limit
from vallum.games.pandemic_family.rules.player_deck import pool_size
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, FATAL_DAMAGE, Phase
from vallum.jit.bits import bit, lowest, members, mix, size
from vallum.jit.compiler import compiled
from vallum.jit.decorators import Hook, rule
from vallum.jit.enums import Enumeration, auto, names_of
from vallum.jit.structs import Row, Struct, overwrite, wide_row

SWITCHES = {
    "pandemic": ["strict_events"],
    "on-the-brink": ["strict_events", "virulent_strain", "mutation"],
    "fall-of-rome": ["caput_mundi"],
}
MOST_STEPS = 5000


class Fault(Enumeration):
    CUBES = 1
    THREAT_CARDS = auto()
    PLAYER_CARDS = auto()
    PILES = auto()
    HAND_LIMIT = auto()
    DAMAGE = auto()
    ERADICATION = auto()
    DEAD_END = auto()
    ENDLESS = auto()


class Run(Struct):
    cities: int
    colours: int
    steps: int
    turns: int
    reasons: Row = wide_row(8)


def combinations(name):
    rules = rules_of(name)
    events = [event for event in rules.choices_for("events") if event != "do-ut-des"]  # solitaire has none
    for switches in product((False, True), repeat=len(SWITCHES[name])):
        chosen = dict(zip(SWITCHES[name], switches, strict=True))
        levels = [{"difficulty": level} for level in rules.difficulties_with(Options.of(**chosen)).names.values()]
        levels += [{rules.crises_option: count} for count in range(1, 8)]
        decks = (None, [], events[1::3], events)
        for players, level, limit, deck in product(rules.players, levels, HAND_LIMITS, decks):
            yield {"players": players, "hand_limit": limit, "events": deck, **level, **chosen}


@Hook
def cubes_aside(state, colour):
    """Those that are neither on the map nor in the supply."""
    raise NotImplementedError


@Hook
def eradicated(state):
    """The colours that are marked so, or NONE in a game without."""
    raise NotImplementedError


@cubes_aside.of(Pandemic)
def none_aside(state, colour):
    return 0


@cubes_aside.of(Brink)
def sampled_or_lost(state, colour):
    return state.samples[colour] + (state.strain_cubes_lost if colour == state.strain else 0)


@eradicated.of(Pandemic)
def as_marked(state):
    return state.eradicated


@eradicated.of(Rome)
def no_eradication(state):
    return NONE


cubes_aside.of(Rome)(none_aside)


@rule
def cubes_add_up(state, start, run):
    for colour in range(run.colours):
        total, present = state.supply[colour] + cubes_aside(state, colour), 0
        for city in range(run.cities):
            cubes = state.cubes[city, colour]
            if cubes < 0 or cubes > CUBE_LIMIT:
                return False
            total += cubes - start.cubes[city, colour]
            present |= bit(city) if cubes else 0
        if total != start.supply[colour] or present != state.present[colour] or state.supply[colour] < 0:
            return False
    return True


@rule
def threat_cards(state):
    """As a set, or NONE if one is in two places."""
    cards = state.threat_discard | state.threat_removed | state.revealed
    count = size(state.threat_discard) + size(state.threat_removed) + size(state.revealed)
    for group in range(state.groups):
        cards |= state.group_cards[group]
        count += size(state.group_cards[group])
    return cards if count == size(cards) else NONE


@rule
def fault_in(state, start, run):
    count = size(state.discard) + size(state.unseen) + size(state.unseen_events)
    in_piles = gone = 0
    for seat in range(state.seats):
        count += size(state.hands[seat])
    for pile in range(state.piles):
        in_piles += state.pile_sizes[pile]
    for colour in members(state.settled):
        gone |= 0 if state.present[colour] else bit(colour)
    if not cubes_add_up(state, start, run):
        return Fault.CUBES
    if threat_cards(state) != threat_cards(start):
        return Fault.THREAT_CARDS
    if count != size(state.discard | state.unseen | state.unseen_events | held_cards(state)):
        return Fault.PLAYER_CARDS
    if state.phase > Phase.DEAL and in_piles != pool_size(state) + size(state.crisis_piles):
        return Fault.PILES
    if state.phase == Phase.TURN_CARD and seat_over_limit(state) != NONE:
        return Fault.HAND_LIMIT
    if state.damage > FATAL_DAMAGE or (state.damage == FATAL_DAMAGE and not state.outcome):
        return Fault.DAMAGE
    return Fault.ERADICATION if eradicated(state) != NONE and eradicated(state) != gone else 0


@rule
def some_move(moves, key):
    """Each kind of move is as likely as any other, so that flights do not crowd out the rest."""
    best, least = 0, NONE
    for index in range(moves.count):
        code = moves.codes[index]
        rank = below(mix(key, kind_of(code)), 1 << 20) << 20 | below(mix(key, code + 256), 1 << 20)
        if least == NONE or rank < least:
            best, least = code, rank
    return best


@rule
def relieve(state, run):
    """Random play loses within a few turns. Thinning the cubes lets it reach the end of the deck."""
    state.damage = 0
    for colour in range(run.colours):
        for city in members(state.present[colour]):
            kept = 1 if city == lowest(state.present[colour]) else 0
            if size(state.present[colour]) > 6 or state.cubes[city, colour] > 1:
                change_cubes(state, city, colour, max(kept, state.cubes[city, colour] // 2) - state.cubes[city, colour])


@rule
def play_checked(state, start, moves, journal, run, first, end):
    """Play the games of these seeds, and give the first fault with its seed, or 0."""
    for seed in range(first, end):
        overwrite(state, start)
        draw_roles(state, seed)
        list_moves(state, moves)
        steps = 0
        while not state.outcome:
            if not moves.count and not awaits_chance(state):
                return seed << 8 | Fault.DEAD_END
            if seed % 4 and state.phase == Phase.DRAW:
                relieve(state, run)
            journal.on, journal.count = True, 0
            play(
                state, journal, moves, some_move(moves, mix(seed, steps)) if moves.count else seeded_chance(state, seed)
            )
            steps += 1
            fault = Fault.ENDLESS if steps > MOST_STEPS else fault_in(state, start, run)
            if fault:
                return seed << 8 | fault
        run.steps += steps
        run.turns += state.turn
        run.reasons[state.outcome] += 1
    return 0


def play_each(name, settings, games, *, is_compiled=False):
    """So many games of each setting. It gives their totals."""
    run, moves, journal = Run(), Moves(), Journal()
    for number, options in enumerate(settings):
        rules = rules_for(name, Options.of(**options))
        start = rules.set_up(Options.of(**options))[0]
        run.cities, run.colours = len(rules.words.city), len(rules.words.colour)
        arguments = (start.copy(), start, moves, journal, run, number * games, (number + 1) * games)
        fault = (compiled(play_checked, arguments) if is_compiled else play_checked)(*arguments)
        assert not fault, f"{names_of(Fault)[fault & 255]}, with seed {fault >> 8} of {name} {options}"
    endings = Counter({reason: run.reasons[number] for number, reason in rules.reasons.names.items()})
    return {"steps": run.steps, "turns": run.turns, "endings": +endings}


if __name__ == "__main__":
    for game in SWITCHES:
        every = list(combinations(game))
        print(game, len(every), play_each(game, every, int(sys.argv[1]), is_compiled=True), flush=True)
