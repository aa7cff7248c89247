"""What every game is made of: matches, moves, chance, notation and records."""
