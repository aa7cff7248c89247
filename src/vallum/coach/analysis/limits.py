"""How much an analysis does unless it is told otherwise, and at most. docs/coach.md states these figures."""

BEST = 5
MOST_BEST = 8
MOST_LINES = 20
AHEAD = 2
MOST_AHEAD = 99  # turns, which is more than any game has
SAMPLES = 512
LEAST_SAMPLES = 32
MOST_SAMPLES = 100_000
