"""What the bots know of Pandemic in particular. Importing it answers their hooks."""

from vallum.games.pandemic.bot import features, moves

FEATURES = features.World.names

__all__ = ["FEATURES", "moves"]
