"""A game's state for searches: compiled, with integer actions. `__all__` is public, and submodules are not."""

from vallum.fast import numba_methods as numba_methods  # which lets a State into compiled functions
from vallum.fast.state import State, values

__all__ = ["State", "values"]
