"""How often the bots win, how long they think, and how true their chances are. docs/bots.md has the figures.

Every game is played through `bot.choose`. Results are appended to a file, so a run can be stopped, taken up again, or
made in parts; the tables are of all that the file holds. Start a new file after any change to the bots.

`--tuning` plays other deals, on which anything may be tried. The usual deals only measure, and give the factors of the
calibration, which change no move.

`--private` plays Pandemic's Standard games again with hidden hands, through `Partners.decide` as at a table.
"""

import argparse
import json
import math
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import calibration
import numpy as np
from luck import answer_chance

import vallum
from vallum.bots.calibration import private_terms, terms
from vallum.bots.levels import sure_of_chance
from vallum.bots.planner import Planner
from vallum.bots.tuning import tuning_of
from vallum.coach.partners import Partners
from vallum.coach.talk import Talk
from vallum.core.machine import usable_cores
from vallum.engine.game import match_of
from vallum.engine.match import Match
from vallum.lab.playouts import game_seed

SEED = 20270131  # for the final figures alone: never tune on it
TUNING_SEED = 1000
GAMES = {"casual": 400, "expert": 1000, "master": 200}
PLAYERS = {"pandemic": (2, 3, 4), "fall-of-rome": (2, 3, 4, 5), "on-the-brink": (2, 3, 4)}
DIFFICULTIES = {level.capitalize(): {"difficulty": level} for level in ("introductory", "standard", "heroic")}
SETTINGS = {
    "pandemic": DIFFICULTIES
    | {
        "Legendary": {"difficulty": "legendary"},
        "Record": {"roles": ["medic", "scientist", "researcher"], "players": 3},
    },
    "fall-of-rome": DIFFICULTIES
    | {
        "Solitaire": {"players": 1, "difficulty": "standard"},
        "Caput Mundi": {"caput_mundi": True, "difficulty": "standard"},
    },
    "on-the-brink": {
        setting: {"on_the_brink": True, "difficulty": "standard", **options}
        for setting, options in {
            "Standard": {},
            "Virulent Strain": {"virulent_strain": True},
            "Mutation": {"mutation": True},
            "Both": {"virulent_strain": True, "mutation": True},
            "Legendary": {"difficulty": "legendary"},
            "Five players": {"players": 5},
        }.items()
    },
}
TURNS_APART = 3  # at which the chance of winning is noted
# The hands that each seat sees. With one hidden, the first seat stands for a person, and the bots see each other's.
PRIVATE = {"One hidden": lambda seat: 0b1110 if seat else 0b0001, "All hidden": lambda seat: 1 << seat}


def deal(name: str, setting: str, index: int, *, manual: bool = False) -> Match:
    """The tuning deals have negative numbers."""
    options = {"players": PLAYERS[name][index % len(PLAYERS[name])], **SETTINGS[name][setting]}
    seed = game_seed((TUNING_SEED if index < 0 else SEED) + list(SETTINGS[name]).index(setting), abs(index))
    return match_of(vallum.new_game(name, seed=seed, manual=manual, **options))


class NotingAdviser:
    """It thinks in this process, and keeps the terms of each turn's first thought."""

    def __init__(self, state) -> None:
        self.state, self.noted = state, {}

    def think(self, game, level, constraints, lines=1):
        thought = Planner.shipped(game.name).think(game.state, level, 0, constraints, lines)
        self.noted.setdefault(self.state.turn, private_terms(thought.chance, self.state, constraints.hidden))
        return thought, False


def play_privately(name: str, level: str, setting: str, index: int) -> dict:
    game = deal(name, "Standard", index)
    state, seats = game.state, range(game.state.seats)
    partners, adviser = Partners(dict.fromkeys(seats, level)), NotingAdviser(state)
    Planner.shipped(name).prepare()
    began = time.process_time()
    while not game.outcome:
        turns = (partners.decide(adviser, game, Talk(), seat, seen=PRIVATE[setting](seat)).moves for seat in seats)
        for move in next(filter(None, turns), ["continue"]):
            game.play(move)
    facts = {"players": state.seats, "won": game.outcome.won, "turns": state.turn, "terms": [*adviser.noted.values()]}
    facts["results"] = [float(game.outcome.won)] * len(adviser.noted)
    return {"key": [name, level, setting, index], **facts, "seconds": time.process_time() - began}


def play(name: str, level: str, setting: str, index: int) -> dict:
    if setting in PRIVATE:
        return play_privately(name, level, setting, index)
    game, bot = deal(name, setting, index, manual=True), vallum.bot(level)
    planner, state, seconds, noted = bot.planner(name), game.state, 0.0, {}
    planner.prepare()
    luck = answer_chance(game, planner, level)
    while not game.outcome:
        began = time.process_time()
        move = bot.choose(game)
        seconds += time.process_time() - began
        if (state.turn + game.seed) % TURNS_APART == 0 and state.turn not in noted:
            thought = planner.think(state, sure_of_chance(tuning_of(name).levels[level]), 0)
            noted[state.turn] = terms(thought.chance, state), luck
        game.play_code(game.code_of(move))
        luck += answer_chance(game, planner, level)
    return {
        "key": [name, level, setting, index],
        "players": 1 if state.solitaire else state.seats,
        "won": game.outcome.won,
        "luck": luck,
        "reason": game.outcome.reason,
        "turns": state.turn,
        "seconds": seconds,
        "terms": [each for each, _ in noted.values()],
        "results": [game.outcome.won - (luck - earlier) for _, earlier in noted.values()],
        "mb": peak(),
    }


def peak() -> float:
    try:
        import resource
    except ImportError:
        return math.nan
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def rate(games: list[dict]) -> str:
    share = sum(game["won"] for game in games) / max(1, len(games))
    return f"{100 * share:.1f} ± {100 * math.sqrt(share * (1 - share) / len(games)):.1f}" if games else ""


def rate_less_luck(games: list[dict]) -> str:
    results = [100 * (game["won"] - game["luck"]) for game in games]
    return f"{np.mean(results):.1f} ± {np.std(results) / math.sqrt(len(games)):.1f}"


def milliseconds(games: list[dict]) -> str:
    return f"{1000 * sum(game['seconds'] for game in games) / sum(game['turns'] for game in games):.1f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def report_private(results: list[dict]) -> None:
    """Each game is paired with the same deal played openly."""
    won_openly = {tuple(game["key"]): game["won"] for game in results}
    print_row("Hands", "Wins", *(f"{count} players" for count in PLAYERS["pandemic"]), "Cost", "Games", "ms a turn")
    print("|---" * 8 + "|")
    for level in GAMES:
        private = [game for game in results if game["key"][1] == level and game["key"][2] in PRIVATE]
        for setting in ("Standard", *PRIVATE) if private else ():
            games = [game for game in results if game["key"][:3] == ["pandemic", level, setting]]
            costs = [100 * (won_openly["pandemic", level, "Standard", game["key"][3]] - game["won"]) for game in games]
            print_row(
                f"`{level}`, {setting}",
                rate(games),
                *(rate([game for game in games if game["players"] == count]) for count in PLAYERS["pandemic"]),
                f"{np.mean(costs):.1f} ± {np.std(costs) / math.sqrt(len(games)):.1f}",
                len(games),
                milliseconds(games),
            )
        if private:
            calibration.predict(private, (1.0,))
            print(f"\n{level}: {calibration.gaps(private)}; factors {calibration.fit(private, (1.0,))}")


def report_bot(name: str, level: str, games: list[dict]) -> None:
    # `master` plays few games, so its fit stays near that of `expert`. For the others, the network is the first guess.
    prior = tuning_of(name).factors["expert"] if level == "master" else (1.0,)
    calibration.predict(games, prior)
    print(f"\n{name}, `{level}`: {max(game['mb'] for game in games):.0f} MB, factors {calibration.fit(games, prior)}")
    print_row("Setting", "Games", "Wins", "Less luck", "ms a turn", "Chance less result, by span (games)")
    print("|---" * 6 + "|")
    parts = {setting: [game for game in games if game["key"][2] == setting] for setting in SETTINGS[name]}
    usual = [game for game in games if game["key"][2] in DIFFICULTIES]
    parts |= {f"{count} players": [game for game in usual if game["players"] == count] for count in PLAYERS[name]}
    for part, some in {**parts, "All": games}.items():
        if some:
            gaps = calibration.gaps(some)
            print_row(part, len(some), rate(some), rate_less_luck(some), milliseconds(some), gaps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file of JSON lines")
    parser.add_argument("--games", nargs="*", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--bots", nargs="*", choices=GAMES, default=list(GAMES))
    parser.add_argument("--without", nargs="*", default=[], metavar="SETTING")
    parser.add_argument("--only", nargs="*", metavar="SETTING")
    parser.add_argument("--tuning", action="store_true", help="play the tuning deals")
    parser.add_argument("--private", action="store_true", help="measure what private hands cost")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of games")
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    options.results.touch()

    def results() -> list[dict]:
        return [json.loads(line) for line in options.results.read_text().splitlines()]

    done = {tuple(game["key"]) for game in results()}
    wanted = [
        (name, level, setting, index)
        for level in options.bots
        for name in (["pandemic"] if options.private else options.games)
        for number in range(round(GAMES[level] * options.share))
        for setting in (["Standard", *PRIVATE] if options.private else SETTINGS[name])
        if (name, level, setting, index := -1 - number if options.tuning else number) not in done
        and setting in (options.only or [setting])
        and setting not in options.without
        and (setting != "Record" or level == "expert")
    ]
    with ProcessPoolExecutor(options.workers) as pool, options.results.open("a", buffering=1) as file:
        for game in pool.map(play, *zip(*wanted, strict=True), chunksize=4) if wanted else ():
            file.write(json.dumps(game) + "\n")
    played = [game for game in results() if (game["key"][3] < 0) == options.tuning]
    if options.private:
        report_private(played)
    else:
        for name, level in product(SETTINGS, GAMES):
            keys = [[name, level, setting] for setting in SETTINGS[name]]
            if games := [game for game in played if game["key"][:3] in keys]:
                report_bot(name, level, games)


if __name__ == "__main__":
    main()
