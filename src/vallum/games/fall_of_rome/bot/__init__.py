"""What the bots know of Fall of Rome in particular. Importing it answers their hooks."""

from vallum.games.fall_of_rome.bot import dice, features, moves

FEATURES = features.Empire.names

__all__ = ["FEATURES", "dice", "moves"]
