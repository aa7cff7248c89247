"""What the bots know of Fall of Rome in particular. Importing it answers their hooks."""

from vallum.bots.weights import Network
from vallum.games.fall_of_rome.bot import dice, features, moves

NETWORK = Network(features.Empire.names)

__all__ = ["NETWORK", "dice", "moves"]
