"""Monte Carlo tree search on vallum.fast.State, with the shipped network to value the leaves.

cd examples
vallum simulate pandemic --bot mcts:MCTS --games 60 --seed 2
"""

import math

import numpy as np

from vallum.fast import State, values

ITERATIONS = 40
EXPLORATION = 0.15


def after(state, action):
    child = state.clone()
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


def descend(tree, state):
    """Play down the tree, add one node, and pass its value back up.

    The tree ends at the next card or die. A few sampled deals would tell less than the network's average over them.
    """
    if state.outcome or state.awaits_chance:
        return state.value()
    key = state.hash()  # so moves in another order share a node
    if key not in tree:
        tree[key] = Node(state, state.legal_actions())
        return tree[key].value
    node = tree[key]
    choice = node.select()
    state.apply(node.actions[choice])
    value = descend(tree, state)
    node.visits[choice] += 1
    node.totals[choice] += value
    return value


class MCTS:
    def __init__(self, iterations=ITERATIONS):
        self.iterations = iterations

    def choose(self, game):
        root = State(game, manual=True)  # which stops at chance steps, and so never sees the deal
        offered = [root.action(move) for move in game.legal_moves()]  # beside people, only the bot's own
        tree = {root.hash(): Node(root, offered)}
        for _ in range(self.iterations if len(offered) > 1 else 0):
            descend(tree, root.clone())
        return root.move(tree[root.hash()].best())
