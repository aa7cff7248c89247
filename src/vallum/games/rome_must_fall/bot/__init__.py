"""The solver and the bots of Rome Must Fall.

A *board* is all that lasts from turn to turn but the cubes, packed into an integer. Its *front* is the tribes' marks,
the fires and the abilities; its *raids* are the raiders' marks; the rest is the red dice. A *prospect* is the chance of
surviving from the start of a turn, for each number of cubes.
"""
