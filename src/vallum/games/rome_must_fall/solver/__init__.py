"""Backward induction over every board that can be reached. docs/solver.md has the method."""
