"""Monte Carlo tree search on vallum.fast.State, with the shipped network to value the leaves.

cd examples
vallum simulate pandemic --bot mcts:MCTS --games 20
"""

import math
import random

import numpy as np

from vallum.fast import State, values

ITERATIONS = 80
EXPLORATION = 0.15


def after(state, action):
    """It stops before any card or die, so that no action looks good by the luck of one deal."""
    child = state.clone(manual=True)
    child.apply(action)
    return child


class Node:
    """A position's actions. Each starts with one visit, which is the network's opinion of it."""

    def __init__(self, state, actions):
        self.actions = actions
        self.totals = values([after(state, action) for action in actions])
        self.visits = np.ones(len(actions))
        self.value = self.totals.max()

    def select(self):
        """UCB1. Chances near 0 or 1 lie close together, so the bonus shrinks with them."""
        scale = EXPLORATION * self.value * (1 - self.value)
        bonus = scale * np.sqrt(math.log(self.visits.sum()) / self.visits)
        return int(np.argmax(self.totals / self.visits + bonus))

    def best(self):
        return max(zip(self.visits, self.totals, self.actions, strict=True))[-1]


def descend(tree, state, turn):
    """Play down the tree, add one node, and pass its value back up. The tree ends with the turn."""
    if state.outcome or state.turn != turn:
        return state.value()
    key = state.hash()  # so moves in another order share a node, and each card drawn leads to its own
    if key not in tree:
        tree[key] = Node(state, state.legal_actions())
        return tree[key].value
    node = tree[key]
    choice = node.select()
    state.apply(node.actions[choice])
    value = descend(tree, state, turn)
    node.visits[choice] += 1
    node.totals[choice] += value
    return value


class MCTS:
    def __init__(self, iterations=ITERATIONS):
        self.iterations = iterations

    def choose(self, game):
        root = State(game)
        offered = [root.action(move) for move in game.legal_moves()]  # beside people, only the bot's own
        tree, deals = {root.hash(): Node(root, offered)}, random.Random(root.hash())
        for _ in range(self.iterations if len(offered) > 1 else 0):
            descend(tree, root.clone(seed=deals.getrandbits(63)), root.turn)  # never the real deal
        return root.move(tree[root.hash()].best())
