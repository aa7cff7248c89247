"""The public ways to start a game, for tests that work on the `Match` inside."""

import vallum
from vallum.engine.game import match_of


def new_game(*arguments, **options):
    return match_of(vallum.new_game(*arguments, **options))


def from_position(*arguments, **options):
    return match_of(vallum.from_position(*arguments, **options))


def load(*arguments, **options):
    return match_of(vallum.load(*arguments, **options))
