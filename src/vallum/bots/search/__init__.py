"""Finding the best turn, in both Pandemic games."""
