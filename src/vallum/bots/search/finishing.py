"""Carrying a move through to a position that can be valued: its follow-ups, discards and dice."""

from vallum.bots.network.evaluator import Evaluator, appraise
from vallum.bots.network.layers import CERTAIN, chance_of, logit_of
from vallum.bots.search.hooks import OBVIOUS, forget_dice, throw, throws
from vallum.bots.search.tree import Node, Tree, shortlist, step
from vallum.engine.codes import NONE, kind_of
from vallum.engine.hooks import apply, awaits_chance, list_moves, seeded_chance
from vallum.games.pandemic_family.rules.state import CardGameState, Phase, Verb
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import digest, overwrite

ANY_RATING = -(1 << 30)
GAIN_AFTER_DICE = 1.5  # logits. What follows one result of a battle may not follow the others.


@rule
def is_unfinished(state: CardGameState) -> bool:
    """Whether a decision is awaited at a moment that the network does not value."""
    if state.outcome or awaits_chance(state):
        return False
    valued = state.phase == Phase.ACTIONS or state.phase == Phase.BEFORE_CARDS
    return state.task != 0 or not valued or seat_to_discard(state) != NONE


@rule
def best_follow_up(tree: Tree, evaluator: Evaluator, state: CardGameState, care: int) -> int:
    if not state.task and state.phase >= Phase.BEFORE_INTENSIFY and seat_to_discard(state) == NONE:
        return Verb.CONTINUE
    options = tree.follow_ups
    list_moves(state, options.offered)
    best = options.offered.codes[0]
    if options.offered.count > 1:
        shortlist(state, options, NONE if state.task else kind_of(best), care, ANY_RATING)  # Events are offered last
        best, best_logit = options.moves[0], -2 * CERTAIN
        if options.count > 1 and options.ratings[0] < OBVIOUS:
            for index in range(options.count):
                overwrite(tree.trial, state)
                apply(tree.trial, tree.journal, options.moves[index])
                logit = appraise(tree.trial, evaluator)
                if logit > best_logit:
                    best, best_logit = options.moves[index], logit
    return best


@rule
def finish_move(tree: Tree, evaluator: Evaluator, node: Node, care: int) -> None:
    while is_unfinished(node.state):
        step(tree, node, best_follow_up(tree, evaluator, node.state, care))


@rule
def awaits_threat_card(state: CardGameState) -> bool:
    """In an Epidemic or Revolt, or within a threat step. The network does not know how far those have got."""
    return (
        not state.outcome and state.phase >= Phase.BOTTOM and state.phase != Phase.BEFORE_CARDS and awaits_chance(state)
    )


@rule
def value_of(tree: Tree, evaluator: Evaluator, state: CardGameState) -> float:
    """As a logit. Threat cards that are about to come are sampled, in the same ways for every position."""
    ways, node = tree.effort.card_samples, tree.sample
    if not ways or not awaits_threat_card(state):
        return appraise(state, evaluator)
    chances, node.rolled = 0.0, True
    for way in range(ways):
        overwrite(node.state, state)
        while not node.state.outcome and awaits_chance(node.state):
            apply(node.state, tree.journal, seeded_chance(node.state, mix(tree.salt, way)))
            finish_move(tree, evaluator, node, 1)
        chances += chance_of(appraise(node.state, evaluator))
    return logit_of(chances / ways)


@rule
def fight_out(tree: Tree, evaluator: Evaluator, node: Node, way: int) -> float:
    node.rolled = True
    chance = throw(node.state, tree.journal, way)
    finish_move(tree, evaluator, node, 1)
    forget_dice(node.state)
    return chance


@rule
def average_dice(tree: Tree, evaluator: Evaluator, node: Node) -> None:
    """Value every result of the dice, and move the node on to a likely one that is near the mean."""
    ways, mean = throws(node.state), 0.0
    for way in range(ways):
        overwrite(tree.thrown, node)
        tree.throw_chances[way] = fight_out(tree, evaluator, tree.thrown, way)
        tree.throw_logits[way] = appraise(tree.thrown.state, evaluator)
        mean += tree.throw_chances[way] * chance_of(tree.throw_logits[way])
    mean = logit_of(mean)
    typical, least = 0, 1e9
    for way in range(ways):
        won = tree.throw_logits[way] >= CERTAIN  # from which no line could go on
        oddity = (abs(tree.throw_logits[way] - mean) + 0.05) / tree.throw_chances[way] + 1e6 * won
        if oddity < least:
            typical, least = way, oddity
    node.lineage = mix(node.lineage, digest(node.state))
    node.ceiling = min(node.ceiling, mean + node.offset + GAIN_AFTER_DICE)
    node.offset += mean - tree.throw_logits[typical]
    fight_out(tree, evaluator, node, typical)
