"""Where the bots' games are lost: `expert`'s lost deals go to `master`, and then to a search that sees the cards.

The last is a beam search over the whole game that plays the real deal. It wins only games that can be won, so it gives
a lower limit on the share of those.
"""

import argparse
from collections import Counter

from strength import DIFFICULTIES, PLAYERS, deal

from vallum.bots.levels import NARROW, WIDE, Level, sure_of_chance
from vallum.bots.planner import Planner
from vallum.bots.tuning import tuning_of
from vallum.coach.plans import rehearse
from vallum.engine.match import Match

GAMES_KEPT = 5
TURNS_TRIED = 4


def play(game: Match, level: Level, *, until_turn: int = 1000) -> Match:
    planner = Planner.shipped(game.name)
    while not game.outcome and game.state.turn < until_turn:
        game.play_code(planner.think(game.state, level, 0).move)
        game.answer_chance()
    return game


def next_turns(game: Match) -> list[Match]:
    """The game after each of the best few turns, with the cards and dice that really follow."""
    found, planner = [], Planner.shipped(game.name)
    for line in planner.think(game.state, sure_of_chance(Level(WIDE), TURNS_TRIED), 0, lines=TURNS_TRIED).lines:
        after = game.copy()
        for move in rehearse(game, line).moves:
            for code in move.codes:
                if code in after.legal_codes:
                    after.play_code(code)
                    after.answer_chance()
        found.append(play(after, Level(NARROW), until_turn=game.state.turn + 1))
    return found


def is_won_with_hindsight(game: Match) -> bool:
    planner, games = Planner.shipped(game.name), [game]
    while games:
        later = [after for each in games for after in next_turns(each)]
        if any(each.outcome and each.outcome.won for each in later):
            return True
        games = [each for each in later if not each.outcome]
        games = sorted(games, key=lambda each: -planner.think(each.state, Level(NARROW), 0).chance)[:GAMES_KEPT]
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=PLAYERS)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="Heroic")
    parser.add_argument("--deals", type=int, default=100)
    options = parser.parse_args()
    deals = [deal(options.game, options.difficulty, -1 - number) for number in range(options.deals)]
    levels = tuning_of(options.game).levels
    outcomes = [play(game.copy(), levels["expert"]).outcome for game in deals]
    lost = [game for game, outcome in zip(deals, outcomes, strict=True) if not outcome.won]
    causes = Counter(outcome.reason for outcome in outcomes if not outcome.won)
    print(f"`expert` loses {len(lost)} of {len(deals)} deals: {dict(causes.most_common())}", flush=True)
    left = [game for game in lost if not play(game.copy(), levels["master"]).outcome.won]
    print(f"`master` wins {len(lost) - len(left)} of those", flush=True)
    print(f"Seeing the cards wins {sum(map(is_won_with_hindsight, left))} of the other {len(left)}")


if __name__ == "__main__":
    main()
