"""The analysis of one decision: the best few ways to go on, and any of the user's own, scored alike."""
