"""The luck of the cards and dice, which can be taken out of a game's result.

A chance step's luck is the value of what came less the mean value of what might have come. It averages zero however
wrong the values are, so a result less its luck has the same mean as the result, and much less noise.
"""

from vallum.bots.levels import NARROW, adopt
from vallum.bots.network.evaluator import appraise
from vallum.bots.network.feature_cache import is_acting
from vallum.bots.network.layers import chance_of, logit_of
from vallum.bots.planner import Planner
from vallum.bots.search.decision import Workspace
from vallum.bots.search.hooks import pass_move
from vallum.bots.search.rollouts import chance_by_search, settle
from vallum.engine.hooks import apply
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import mix
from vallum.jit.compiler import compiled
from vallum.jit.decorators import rule
from vallum.jit.structs import overwrite

FUTURES = 48
SEARCHED = {"casual": 0, "expert": 4, "master": 16}  # of those futures; a slow bot's games are worth more work
SKILL = {"casual": -1.5, "expert": 0.5, "master": 1.0}  # roughly, in logits over the network's own at the start


@rule
def mean_value(state: CardGameState, workspace: Workspace, seed: int, skill: float, searched: int) -> float:
    """Over futures that pass at every window, up to the next action. A search of a few corrects the network."""
    future, evaluator, mean = workspace.future, workspace.evaluator, 0.0
    ahead = future.node.state
    for sample in range(FUTURES):
        overwrite(ahead, state)
        settle(future, evaluator, mix(seed, sample))
        while not ahead.outcome and not is_acting(ahead):
            apply(ahead, future.tree.journal, pass_move(ahead))
            settle(future, evaluator, mix(seed, sample))
        bonus = skill * deck_size(ahead) / 50
        chance = chance_of(appraise(ahead, evaluator) + bonus)
        mean += chance / FUTURES
        if sample < searched:
            mean += (chance_of(logit_of(chance_by_search(future.tree, evaluator, ahead)) + bonus) - chance) / searched
    return mean


def answer_chance(game: Match, planner: Planner, level: str) -> float:
    """Let the seed answer the chance steps that are awaited, and give their luck."""
    if game.awaiting != "chance":
        return 0.0
    workspace = planner.example()[1]
    adopt(workspace.future.tree.effort, NARROW)
    arguments = (workspace, mix(game.seed, game.state.turn), SKILL[level], SEARCHED[level])
    value = compiled(mean_value, (game.state, *arguments))
    before = value(game.state, *arguments)
    game.start(manual=False)
    return value(game.state, *arguments) - before
