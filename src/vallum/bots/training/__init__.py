"""How the bots' weights are made: self-play, lessons and gradient descent."""
