"""How the bots' weights are made: self-play, training pairs and gradient descent."""
