"""The speed of vallum.fast.State beside Game and the engine's own loop. docs/search.md has the figures.

Each plays whole games at random, and lists every legal move at every decision. The ways take turns, in processor time,
so that the ratios hold on a busy machine.
"""

import argparse
import random
import statistics
import time

import numba
import numpy as np

import vallum
from vallum.fast import State, values

GAMES = {
    "Pandemic": ("pandemic", {}),
    "On the Brink": ("pandemic", {"mutation": True, "virulent_strain": True}),
    "Fall of Rome": ("fall-of-rome", {}),
    "Rome Must Fall": ("rome-must-fall", {}),
}


def through_game(start, first, games):
    decisions = 0
    for seed in range(first, first + games):
        game = start.copy(seed=seed)
        while game.outcome is None:
            game.play(random.choice(game.legal_moves()))
            decisions += 1
    return decisions


def through_state(start, first, games):
    decisions = 0
    for seed in range(first, first + games):
        state = start.clone(seed=seed)
        while state.outcome is None:
            state.apply(random.choice(state.legal_actions()))
            decisions += 1
    return decisions


@numba.njit
def in_numba(start, first, games):
    decisions = 0
    for seed in range(first, first + games):
        state = start.clone(seed=seed)
        while state.outcome is None:
            actions = state.legal_actions()
            state.apply(actions[np.random.randint(len(actions))])
            decisions += 1
    return decisions


def in_engine(start, first, games):
    return start.rollouts(games, seed=first)["decisions"].sum()


def speed(work, *arguments):
    began = time.process_time()
    return work(*arguments) / (time.process_time() - began)


def some_states(start, count):
    """All different, as the network remembers what it has valued."""
    states = {}
    while len(states) < count:
        state = start.clone(seed=random.getrandbits(63))
        while state.outcome is None:
            states[state.hash()] = state.clone()
            state.apply(random.choice(state.legal_actions()))
    return list(states.values())


def measure(name, options, repeats, with_values):
    rounds, valued = [], []
    for seed in range(repeats):  # each round has its own roles and set-up
        game = vallum.new_game(name, seed=seed, **options)
        state = State(game)
        in_numba(state, 0, 1)  # compiling is not timed
        ways = (through_game, game, 15), (through_state, state, 500), (in_numba, state, 5000), (in_engine, state, 5000)
        rounds.append([speed(way, start, 0, games) for way, start, games in ways])
        if with_values:
            state.value()
            valued.append(speed(lambda states: len(values(states)), some_states(state, 200)))
    plain, fast, compiled, engine = np.array(rounds).T
    figures = {
        "`Game`": f"{np.median(plain):,.0f}",
        "`State`, from Python": f"{np.median(fast):,.0f}",
        "`State`, inside `@njit`": f"{np.median(compiled):,.0f}",
        "The engine's own loop, `rollouts`": f"{np.median(engine):,.0f}",
        "`State` from Python, against `Game`": f"{np.median(fast / plain):.0f}x",
        "`State` inside `@njit`, against the engine": f"{np.median(compiled / engine):.2f}x",
    }
    return figures | ({"States valued a second": f"{statistics.median(valued):,.0f}"} if valued else {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15, help="each figure is the median of this many rounds")
    parser.add_argument("--values", action="store_true", help="also time the network, which has to be compiled")
    arguments = parser.parse_args()
    columns = [measure(*game, arguments.repeats, arguments.values) for game in GAMES.values()]
    print("| Decisions a second |", " | ".join(GAMES), "|\n|" + "---|" * (len(GAMES) + 1))
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
