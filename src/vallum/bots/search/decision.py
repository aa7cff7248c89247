"""One decision: search, then rank the best few endings again on shared futures, halving them round by round."""

from vallum.bots.network.evaluator import Evaluator, appraise, is_decided
from vallum.bots.network.layers import chance_of, logit_of
from vallum.bots.search.beam import best_ending, search
from vallum.bots.search.finishing import awaits_threat_card, value_of
from vallum.bots.search.hooks import forget_dice
from vallum.bots.search.rollouts import Future, deep_rollout, mean_shallow_rollout, play_ahead, settle, shallow_rollout
from vallum.bots.search.tree import MOST_NODES, Tree, sort
from vallum.engine.hooks import awaits_chance
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import RealRow, Row, Struct, digest, overwrite, part, real_row, wide_row

MEMORY = 1 << 12
SAMPLING = 0x5A  # keeps a bot's futures apart from the deal of a game with the same seed


class Sampling(Struct):
    """How hard the endings are ranked again. Each round after the first doubles the futures seen so far."""

    rounds: int
    shallow_rollouts: int  # in the first round
    deep_rollouts: int
    margin: float  # an ending this many logits behind the best is left out
    trust: float  # in the futures, against the network's own value
    fewest: int  # endings to rank to the last; with 1, it stops as soon as those left begin with the same move


class Workspace(Struct):
    seed: int
    chance: float  # of winning, after `think`
    first_look: float  # the network's own chance at the position, if that has hidden cards
    futures: int  # if any, `think` only plays so many, and leaves their chances in `sampled`
    last_turn: int  # of those, counted from this one
    sampling: Sampling = part(Sampling)
    evaluator: Evaluator = part(Evaluator)
    tree: Tree = part(Tree)
    future: Future = part(Future)
    position: CardGameState = part(CardGameState)
    sampled: RealRow = real_row(MOST_NODES)  # by node
    keys: Row = wide_row(MEMORY)
    estimates: RealRow = real_row(MEMORY)


@rule
def forget_history(state: CardGameState) -> None:
    """Clear what a position does not say, so that equal positions get equal answers."""
    state.turn = 0
    state.shuffles = state.groups
    for group in range(state.groups):
        state.group_shuffles[group] = group
    forget_dice(state)


@rule
def estimate(workspace: Workspace, ending: CardGameState, seed: int, size: int) -> float:
    """The chance of winning over one round's futures: many shallow rollouts, corrected by a few deep ones.

    It is remembered, because the same endings come up again for each move of a turn.
    """
    sampling, future, evaluator = workspace.sampling, workspace.future, workspace.evaluator
    key = mix(mix(digest(ending), seed), digest(sampling) ^ digest(future.tree.effort) ^ evaluator.guesses.key)
    slot = (key >> 20) % MEMORY
    if workspace.keys[slot] != key:
        chance, deep_rollouts = (
            mean_shallow_rollout(future, evaluator, ending, seed, size * sampling.shallow_rollouts),
            size * sampling.deep_rollouts,
        )
        for sample in range(deep_rollouts):
            deal = mix(seed, sample)
            chance += (
                deep_rollout(future, evaluator, ending, deal) - shallow_rollout(future, evaluator, ending, deal)
            ) / deep_rollouts
        workspace.keys[slot], workspace.estimates[slot] = key, chance
    return workspace.estimates[slot]


@rule
def begin_alike(tree: Tree) -> bool:
    for place in range(1, tree.endings.count):
        if tree.nodes[tree.endings.nodes[place]].first != best_ending(tree).first:
            return False
    return True


@rule
def rank_again(workspace: Workspace, seed: int) -> None:
    sampling, tree = workspace.sampling, workspace.tree
    endings = tree.endings
    while endings.count > sampling.fewest and endings.ranks[endings.count - 1] < endings.ranks[0] - sampling.margin:
        endings.count -= 1
    stake = chance_of(endings.ranks[0]) * chance_of(-endings.ranks[0])
    for round_ in range(sampling.rounds - (stake < 0.05) - (stake < 0.015)):  # a game all but decided needs fewer
        if sampling.fewest == 1 and begin_alike(tree):
            return
        for place in range(endings.count):
            index = endings.nodes[place]
            node = tree.nodes[index]
            if not is_decided(node.state):
                chance = estimate(workspace, node.state, mix(seed, round_), 1 << max(0, round_ - 1))
                workspace.sampled[index] = (workspace.sampled[index] + chance) / 2 if round_ else chance
                own = value_of(tree, workspace.evaluator, node.state)
                change = (
                    logit_of(max(0.1 * chance_of(own), min(workspace.sampled[index], 1 - 0.1 * chance_of(-own)))) - own
                )
                endings.ranks[place] = node.score + sampling.trust * change
        sort(endings)
        endings.count = max(min(endings.count, max(2, sampling.fewest)), (endings.count + 1) // 2)


@rule
def outlook(workspace: Workspace, state: CardGameState, seed: int) -> float:
    """The chance of winning at any moment, even with a card or die awaited."""
    chances, count = 0.0, 4 * workspace.sampling.shallow_rollouts
    for sample in range(count):
        overwrite(workspace.future.node.state, state)
        settle(workspace.future, workspace.evaluator, mix(seed, sample))
        chances += chance_of(appraise(workspace.future.node.state, workspace.evaluator))
    return chances / count


@rule
def think(state: CardGameState, workspace: Workspace) -> int:
    """The best move, or 0 if none is awaited. It sets `workspace.chance` and leaves the best endings in the tree."""
    position, tree = workspace.position, workspace.tree
    overwrite(position, state)
    forget_history(position)
    tree.salt = mix(workspace.seed, SAMPLING)
    if workspace.futures:  # a second entry point would compile the whole search again
        for sample in range(workspace.futures):
            workspace.sampled[sample] = play_ahead(
                workspace.future, workspace.evaluator, position, mix(tree.salt, sample), workspace.last_turn
            )
        return 0
    seed = mix(mix(tree.salt, position.unseen), position.crises)
    if position.outcome or awaits_chance(position):
        tree.endings.count = 0
        workspace.chance = outlook(workspace, position, seed)
        return 0
    if workspace.evaluator.guesses.count:
        workspace.first_look = chance_of(appraise(position, workspace.evaluator))
    search(tree, workspace.evaluator, position)
    rank_again(workspace, seed)
    ending = best_ending(tree)
    workspace.chance = chance_of(tree.endings.ranks[0])
    if not tree.effort.card_samples and awaits_threat_card(ending.state):
        workspace.chance = outlook(workspace, ending.state, seed) if workspace.sampling.fewest > 1 else workspace.chance
    return ending.first
