"""The marks that let one body of rules run both as plain Python and compiled.

Nothing here imports Numba: `compiler` reads these marks when somebody first asks for speed.
"""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

RULES: set[Callable[..., Any]] = set()
COMPILED_BODIES: dict[Callable[..., Any], Callable[..., Any]] = {}


def rule(function: F) -> F:
    """Mark a function as compilable. It may use numbers, structs, tuples and bytes, enumerations and other rules."""
    RULES.add(function)
    return function


def compiled_body_of(function: F) -> Callable[[F], F]:
    """Give a primitive a second body, a rule, where what is fast in Python is not fast compiled. No game does this."""

    def register(body: F) -> F:
        COMPILED_BODIES[function] = rule(body)
        return body

    return register


class Hook(Generic[P, R]):
    """A rule that each game writes for itself, chosen by the class of its first argument, the state."""

    def __init__(self, declaration: Callable[P, R]) -> None:
        self.name = declaration.__name__
        self.__doc__ = declaration.__doc__
        self._bodies: dict[type, Callable[..., R]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            body = self._bodies[type(args[0])]
        except KeyError:
            body = self.body_for(type(args[0]))
        return body(*args)

    def body_for(self, state_type: type) -> Callable[..., R]:
        for base in state_type.__mro__:
            if base in self._bodies:
                return self._bodies.setdefault(state_type, self._bodies[base])
        raise TypeError(f"{state_type.__module__} does not implement {self.name}")

    def of(self, state_type: type) -> Callable[[F], F]:
        """Decorate the rule that answers this hook for one class of state."""

        def register(body: F) -> F:
            self._bodies[state_type] = rule(body)
            return body

        return register
