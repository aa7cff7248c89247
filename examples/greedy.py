import random


class Greedy:
    """It cures if it can, treats if it can, and else wanders."""

    def choose(self, game):
        moves = game.legal_moves()
        for kind in ("cure", "treat", "drive"):
            if found := [move for move in moves if move.kind == kind]:
                return random.Random(game.seed).choice(found)
        return moves[0]
