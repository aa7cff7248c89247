"""What the bots know of Pandemic in particular. Importing it answers their hooks."""

from vallum.bots.weights import Network
from vallum.games.pandemic.bot import features, moves

NETWORK = Network(features.World.names)

__all__ = ["NETWORK", "moves"]
