"""One decision: search, then rank the best few endings again on shared futures, halving them round by round."""

from vallum.bots.network.evaluator import Judge, appraise, is_decided
from vallum.bots.network.layers import chance_of, logit_of
from vallum.bots.search.beam import best_ending, search
from vallum.bots.search.hooks import forget_dice
from vallum.bots.search.rollouts import Future, glance, mean_glance, play_ahead, settle, study
from vallum.bots.search.tree import MOST_NODES, Tree, sort
from vallum.engine.hooks import awaits_chance
from vallum.games.pandemic_family.rules.state import Phase, TableState
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import RealRow, Row, Struct, digest, overwrite, part, real_row, wide_row

MEMORY = 1 << 12
SAMPLING = 0x5A  # keeps a bot's futures apart from the deal of a game with the same seed


class Sampling(Struct):
    """How hard the endings are ranked again. Each round after the first doubles the futures seen so far."""

    rounds: int
    glances: int  # in the first round
    studies: int
    margin: float  # an ending this many logits behind the best is left out
    trust: float  # in the futures, against the network's own value
    fewest: int  # endings to rank to the last; with 1, it stops as soon as those left begin with the same move


class Mind(Struct):
    seed: int
    chance: float  # of winning, after `think`
    first_look: float  # the network's own chance at the position, if that has hidden cards
    futures: int  # if any, `think` only plays so many, and leaves their chances in `sampled`
    last_turn: int  # of those, counted from this one
    sampling: Sampling = part(Sampling)
    judge: Judge = part(Judge)
    tree: Tree = part(Tree)
    future: Future = part(Future)
    position: TableState = part(TableState)
    sampled: RealRow = real_row(MOST_NODES)  # by node
    keys: Row = wide_row(MEMORY)
    estimates: RealRow = real_row(MEMORY)


@rule
def forget_history(state: TableState) -> None:
    """Clear what a position does not say, so that equal positions get equal answers."""
    state.turn = 0
    state.shuffles = state.groups
    for group in range(state.groups):
        state.group_shuffles[group] = group
    forget_dice(state)


@rule
def estimate(mind: Mind, ending: TableState, seed: int, size: int) -> float:
    """The chance of winning over one round's futures: many glances, corrected by what a few studies add to theirs.

    It is remembered, because the same endings come up again for each move of a turn.
    """
    sampling, future, judge = mind.sampling, mind.future, mind.judge
    key = mix(mix(digest(ending), seed), digest(sampling) ^ digest(future.tree.effort) ^ judge.guesses.key)
    slot = (key >> 20) % MEMORY
    if mind.keys[slot] != key:
        chance, studies = mean_glance(future, judge, ending, seed, size * sampling.glances), size * sampling.studies
        for sample in range(studies):
            deal = mix(seed, sample)
            chance += (study(future, judge, ending, deal) - glance(future, judge, ending, deal)) / studies
        mind.keys[slot], mind.estimates[slot] = key, chance
    return mind.estimates[slot]


@rule
def begin_alike(tree: Tree) -> bool:
    for place in range(1, tree.endings.count):
        if tree.nodes[tree.endings.nodes[place]].first != best_ending(tree).first:
            return False
    return True


@rule
def rank_again(mind: Mind, seed: int) -> None:
    sampling, tree = mind.sampling, mind.tree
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
                chance = estimate(mind, node.state, mix(seed, round_), 1 << max(0, round_ - 1))
                mind.sampled[index] = (mind.sampled[index] + chance) / 2 if round_ else chance
                own = appraise(node.state, mind.judge)
                change = logit_of(max(0.1 * chance_of(own), min(mind.sampled[index], 1 - 0.1 * chance_of(-own)))) - own
                endings.ranks[place] = node.score + sampling.trust * change
        sort(endings)
        endings.count = max(min(endings.count, max(2, sampling.fewest)), (endings.count + 1) // 2)


@rule
def outlook(mind: Mind, state: TableState, seed: int) -> float:
    """The chance of winning at any moment, even with a card or die awaited."""
    chances, count = 0.0, 4 * mind.sampling.glances
    for sample in range(count):
        overwrite(mind.future.node.state, state)
        settle(mind.future, mind.judge, mix(seed, sample))
        chances += chance_of(appraise(mind.future.node.state, mind.judge))
    return chances / count


@rule
def think(state: TableState, mind: Mind) -> int:
    """The best move, or 0 if none is awaited. It sets `mind.chance`, and leaves the best endings in the tree."""
    position, tree = mind.position, mind.tree
    overwrite(position, state)
    forget_history(position)
    tree.salt = mix(mind.seed, SAMPLING)
    if mind.futures:  # a second entry point would compile the whole search again
        for sample in range(mind.futures):
            mind.sampled[sample] = play_ahead(mind.future, mind.judge, position, mix(tree.salt, sample), mind.last_turn)
        return 0
    seed = mix(mix(tree.salt, position.unseen), position.crises)
    if position.outcome or awaits_chance(position):
        tree.endings.count = 0
        mind.chance = outlook(mind, position, seed)
        return 0
    if mind.judge.guesses.count:
        mind.first_look = chance_of(appraise(position, mind.judge))
    search(tree, mind.judge, position)
    rank_again(mind, seed)
    ending = best_ending(tree)
    mind.chance = chance_of(tree.endings.ranks[0])
    if ending.state.phase == Phase.BOTTOM or ending.state.phase == Phase.TURN_CARD:
        mind.chance = outlook(mind, ending.state, seed) if mind.sampling.fewest > 1 else mind.chance
    return ending.first
