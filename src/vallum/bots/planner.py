"""The search as plain Python calls it: a position in, and plans out."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import chain, islice
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from vallum.bots.levels import Level, Search, adopt
from vallum.bots.network.feature_cache import is_acting
from vallum.bots.network.guesses import GUESSES, Guesses
from vallum.bots.network.layers import chance_of, logit_of
from vallum.bots.search.decision import Workspace, think
from vallum.bots.search.hooks import pass_move
from vallum.bots.search.tree import Node
from vallum.bots.weights import network_of, search_weights
from vallum.core.files import FilePath
from vallum.engine.hooks import awaits_chance
from vallum.engine.options import Options
from vallum.engine.registry import rules_of
from vallum.games.pandemic_family.rules.knowledge import guesses_for
from vallum.games.pandemic_family.rules.player_deck import pool_size
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import members, mix
from vallum.jit.structs import leading, specialised

T = TypeVar("T")


@dataclass(frozen=True)
class Constraints:
    """Sets of seats whose things the search must leave alone."""

    silent: int = 0
    fixed_pawns: int = 0
    fixed_hands: int = 0
    hidden: tuple[int, ...] = ()
    """And for each seat, how many cards of its hand the position has among the unseen ones, as in `Knowledge`."""


@dataclass(frozen=True)
class Line:
    """One way to finish the turn or the window: whole moves, each as its steps, those that the engine makes too."""

    moves: tuple[tuple[int, ...], ...]
    after_dice: tuple[tuple[int, ...], ...]
    """What would probably follow a battle with which `moves` ends."""
    chance: float


@dataclass(frozen=True)
class Thought:
    move: int
    chance: float
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True)
class SearchCall(Generic[T]):
    """The arguments of the rule `think`, ready for any compiled form of it, and how to read what it leaves."""

    state: CardGameState
    workspace: Workspace
    read: Callable[[int], T]
    """It takes what the rule returned."""


class Planning(Protocol):
    """What a `Planner` does, wherever its search runs."""

    def think(
        self, state: CardGameState, level: Level, seed: int, constraints: Constraints | None = None, lines: int = 0
    ) -> Thought: ...

    def foresee(self, state: CardGameState, search: Search, turns: int, seed: int, futures: int) -> list[float]: ...


def _guess(guesses: Guesses, state: CardGameState, hidden: tuple[int, ...], count: int) -> None:
    guesses.count = guesses.pool = guesses.key = 0
    if any(hidden):
        deals = tuple(islice(guesses_for(state, hidden), GUESSES))
        guesses.count, guesses.pool, guesses.key = count, pool_size(state), reduce(mix, chain(*deals), 0)
        for seat, cards in enumerate(hidden):
            guesses.hidden[seat] = cards
        for guess, hands in enumerate(deals):
            for place, card in enumerate(card for hand in hands for card in members(hand)):
                guesses.cards[guess, place] = card


class Planner:
    """One game's network, with a workspace for each thread. Unless `compiled`, it is 300 times slower."""

    def __init__(
        self, game: str, weights: FilePath | None = None, *, compiled: bool = True, loaded: bytes | None = None
    ) -> None:
        """`loaded` is the result of `search_weights`, in place of a file."""
        self.game = game
        network_of(game)  # which answers the search's hooks
        self._weights = loaded or search_weights(game, weights)
        self._example = rules_of(game).set_up(Options())[0]
        self._think: Callable[[Any, Workspace], int] | None = None if compiled else think
        self._own = threading.local()

    @classmethod
    @cache
    def shipped(cls, game: str, *, compiled: bool = True) -> Self:
        return cls(game, compiled=compiled)

    def _workspace(self) -> Workspace:
        if not hasattr(self._own, "workspace"):
            self._own.workspace = specialised(Workspace, type(self._example))()
            cast(memoryview, self._own.workspace.evaluator.weights).cast("B")[:] = self._weights
        workspace: Workspace = self._own.workspace
        return workspace

    def example(self) -> tuple[CardGameState, Workspace]:
        """Arguments of the types for which the rule `think` is compiled."""
        return self._example, self._workspace()

    def prepare(self, on_compile: Callable[[], None] | None = None) -> Callable[[Any, Workspace], int]:
        if self._think is None:
            from vallum.jit.compiler import compiled  # Numba is slow to import

            self._think = compiled(think, self.example(), on_compile)
        return self._think

    def think(
        self, state: CardGameState, level: Level, seed: int, constraints: Constraints | None = None, lines: int = 0
    ) -> Thought:
        return self._run(self.call_to_think(state, level, seed, constraints, lines))

    def foresee(self, state: CardGameState, search: Search, turns: int, seed: int, futures: int) -> list[float]:
        """The chance of winning in each of some futures, which depend on the seed alone, so many turns on."""
        return self._run(self.call_to_foresee(state, search, turns, seed, futures))

    def _run(self, call: SearchCall[T]) -> T:
        return call.read(self.prepare()(call.state, call.workspace))

    def call_to_think(
        self, state: CardGameState, level: Level, seed: int, constraints: Constraints | None = None, lines: int = 0
    ) -> SearchCall[Thought]:
        workspace = self._workspace()
        workspace.seed, workspace.futures = seed, 0
        adopt(workspace.tree.effort, level.search)
        adopt(workspace.sampling, level.futures)
        adopt(workspace.future.tree.effort, level.deep_rollout)
        constraints, tree = constraints or Constraints(), workspace.tree
        tree.silent, tree.fixed_pawns, tree.fixed_hands = (
            constraints.silent,
            constraints.fixed_pawns,
            constraints.fixed_hands,
        )
        _guess(workspace.evaluator.guesses, state, constraints.hidden, level.guesses)

        def read(move: int) -> Thought:
            found = tuple(self._line(workspace, place) for place in range(min(lines, workspace.tree.endings.count)))
            # The search cannot spend the active seat's hidden cards, but the network allows for them.
            spends_unseen = any(constraints.hidden) and constraints.hidden[state.active] and is_acting(state) and move
            chance = max(workspace.chance, workspace.first_look) if spends_unseen else workspace.chance
            return Thought(move, chance, found)

        return SearchCall(state, workspace, read)

    def call_to_foresee(
        self, state: CardGameState, search: Search, turns: int, seed: int, futures: int
    ) -> SearchCall[list[float]]:
        workspace = self._workspace()
        workspace.seed, workspace.futures, workspace.last_turn = seed, futures, turns
        adopt(workspace.future.tree.effort, search)
        _guess(workspace.evaluator.guesses, state, (), 0)
        return SearchCall(state, workspace, lambda _: [workspace.sampled[sample] for sample in range(futures)])

    @staticmethod
    def _line(workspace: Workspace, place: int) -> Line:
        tree = workspace.tree
        ending = tree.nodes[tree.endings.nodes[place]]

        def path(node: Node) -> Iterator[Node]:
            if node.parent:
                yield from path(tree.nodes[node.parent])
            yield node

        nodes = [node for node in path(ending) if node.count]
        moves = [tuple(leading(node.steps, node.count)) for node in nodes]
        if not ending.state.outcome and not awaits_chance(ending.state):
            moves.append((pass_move(ending.state),))
        sure = next((index + 1 for index, node in enumerate(nodes) if node.rolled), len(moves))
        chance = chance_of(logit_of(workspace.chance) + tree.endings.ranks[place] - tree.endings.ranks[0])
        return Line(tuple(moves[:sure]), tuple(moves[sure:]), chance)
