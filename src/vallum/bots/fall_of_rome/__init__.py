"""What the bots know of Fall of Rome in particular. Importing it answers their hooks."""

from vallum.bots.fall_of_rome import dice, features, moves

FEATURES = features.Empire.names

__all__ = ["FEATURES", "dice", "moves"]
