"""What a position is worth: named features, and the network that weighs them."""
