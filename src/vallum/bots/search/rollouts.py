"""Sampled futures: from the end of a turn, through the draw and the threat step, to the start of the next."""

from vallum.bots.network.evaluator import Evaluator, appraise
from vallum.bots.network.guesses import fill_hands
from vallum.bots.network.layers import chance_of
from vallum.bots.search.beam import best_ending, search
from vallum.bots.search.finishing import finish_move, is_unfinished
from vallum.bots.search.hooks import pass_move
from vallum.bots.search.tree import Node, Tree
from vallum.engine.hooks import apply, awaits_chance, seeded_chance
from vallum.games.pandemic_family.rules.state import CardGameState, Phase
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import Struct, overwrite, part


class Future(Struct):
    node: Node = part(Node)
    tree: Tree = part(Tree)  # for the decisions on the way


@rule
def let_chance_fall(tree: Tree, state: CardGameState, seed: int) -> None:
    while not state.outcome and awaits_chance(state):
        apply(state, tree.journal, seeded_chance(state, seed))


@rule
def settle(future: Future, evaluator: Evaluator, seed: int) -> None:
    """Go on to the next moment that the network values, deciding by rule of thumb."""
    state = future.node.state
    fill_hands(state, evaluator.guesses, seed)
    let_chance_fall(future.tree, state, seed)
    while is_unfinished(state):
        finish_move(future.tree, evaluator, future.node, 1)
        let_chance_fall(future.tree, state, seed)


@rule
def move_on(tree: Tree, state: CardGameState, seed: int, turn: int) -> bool:
    """From an ending, go on to the next real decision, and say whether that is still in this turn."""
    while not state.outcome and state.turn == turn:
        if not awaits_chance(state):
            apply(state, tree.journal, pass_move(state))
        let_chance_fall(tree, state, seed)
        if state.phase != Phase.BETWEEN_CARDS or state.task:
            break
    return not state.outcome and state.turn == turn


@rule
def shallow_rollout(future: Future, evaluator: Evaluator, ending: CardGameState, seed: int) -> float:
    """The chance of winning in one future, in which nobody plays an Event, by the network alone."""
    state = future.node.state
    overwrite(state, ending)
    fill_hands(state, evaluator.guesses, seed)
    while move_on(future.tree, state, seed, ending.turn):
        finish_move(future.tree, evaluator, future.node, 1)
    return chance_of(appraise(state, evaluator))


@rule
def mean_shallow_rollout(future: Future, evaluator: Evaluator, ending: CardGameState, seed: int, count: int) -> float:
    chances = 0.0
    for sample in range(count):
        chances += shallow_rollout(future, evaluator, ending, mix(seed, sample))
    return chances / count


@rule
def chance_by_search(tree: Tree, evaluator: Evaluator, state: CardGameState) -> float:
    if state.outcome:
        return chance_of(appraise(state, evaluator))
    search(tree, evaluator, state)
    return chance_of(best_ending(tree).score)


@rule
def deep_rollout(future: Future, evaluator: Evaluator, ending: CardGameState, seed: int) -> float:
    """The same, with a search at each window and of the next turn."""
    state = future.node.state
    overwrite(state, ending)
    fill_hands(state, evaluator.guesses, seed)
    while move_on(future.tree, state, seed, ending.turn):
        search(future.tree, evaluator, state)
        overwrite(state, best_ending(future.tree).state)
    return chance_by_search(future.tree, evaluator, state)


@rule
def play_ahead(future: Future, evaluator: Evaluator, start: CardGameState, seed: int, last_turn: int) -> float:
    """From any moment, play one future with a search at each decision, and value the search of its last turn."""
    state, tree = future.node.state, future.tree
    overwrite(state, start)
    let_chance_fall(tree, state, seed)
    while not state.outcome and state.turn < last_turn:
        if state.phase != Phase.BETWEEN_CARDS or state.task:
            search(tree, evaluator, state)
            overwrite(state, best_ending(tree).state)
        if not state.outcome and not awaits_chance(state):
            apply(state, tree.journal, pass_move(state))
        let_chance_fall(tree, state, seed)
    return chance_by_search(tree, evaluator, state)
