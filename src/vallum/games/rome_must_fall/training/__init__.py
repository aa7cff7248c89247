"""How the weights of the estimate are made."""
