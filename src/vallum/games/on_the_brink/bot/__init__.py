"""What the bots know of On the Brink, beyond what they know of Pandemic. Importing it answers their hooks."""

from vallum.bots.weights import Network
from vallum.games.on_the_brink.bot import features, moves
from vallum.games.on_the_brink.bot.likenesses import LIKENESSES

NETWORK = Network(features.Expansion.names, likenesses=LIKENESSES)

__all__ = ["NETWORK", "moves"]
