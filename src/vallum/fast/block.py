"""The memory of a `State`, and the one compiled function that works on it."""

from vallum.engine.chance import below
from vallum.engine.codes import Chances, Journal, Moves
from vallum.engine.coding import observe
from vallum.engine.hooks import GameState, list_moves, offer_chances, play_up_to, seeded_chance
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Array, Row, Struct, digest, overwrite, part, wide_row

KEPT_ACTIONS = 512
ROLLOUTS_A_CALL = 2048
SCALE = 1 << 53
"""A native function gives an integer, so it multiplies a chance by this."""


class Operation(Enumeration):
    APPLY = 0
    START = auto()
    HASH = auto()
    LIST_ACTIONS = auto()
    LIST_CHANCES = auto()
    ROLL_OUT = auto()


class Actions(Struct):
    """A list that is too long to keep is made again whenever it is needed."""

    count: int
    codes: Row = Array("i", (KEPT_ACTIONS,))  # type: ignore[assignment, arg-type]


class Block(Struct):
    """All but the size of `state` is alike in every game, so code that only reads a block serves them all."""

    kernel: int  # the address of the game's table of functions
    seed: int
    manual: int
    asked: int  # the move that is never made unasked, or NONE
    annex_number: int  # in the kernel
    seats: int
    actions: Actions = part(Actions)
    state: GameState = part(GameState)


class Scratch(Struct):
    moves: Moves = part(Moves)
    journal: Journal = part(Journal)
    chances: Chances = part(Chances)
    trial: GameState = part(GameState)


class Rollouts(Struct):
    first: int
    count: int
    results: Row = wide_row(ROLLOUTS_A_CALL)  # each has its reason, turns and decisions


class Output(Struct):
    """The answers that are more than a number."""

    moves: Moves = part(Moves)
    chances: Chances = part(Chances)
    rollouts: Rollouts = part(Rollouts)


@rule
def is_legal(block: Block, scratch: Scratch, action: int) -> bool:
    found, count = 0, block.actions.count
    if count > KEPT_ACTIONS:
        list_moves(block.state, scratch.moves)
        for place in range(count):
            found += scratch.moves.codes[place] == action
    elif count:
        for place in range(count):
            found += block.actions.codes[place] == action
    elif not block.state.outcome:
        scratch.chances.count = 0
        offer_chances(block.state, scratch.chances)
        for place in range(scratch.chances.count):
            found += scratch.chances.codes[place] == action
    return found > 0


@rule
def await_next_action(block: Block, scratch: Scratch) -> None:
    """`scratch` has the moves of the state as it is."""
    state, moves = block.state, scratch.moves
    while not (moves.count or state.outcome or block.manual):
        play_up_to(state, scratch.journal, moves, seeded_chance(state, block.seed), block.asked)
    block.actions.count = moves.count
    for place in range(min(moves.count, KEPT_ACTIONS)):
        block.actions.codes[place] = moves.codes[place]


@rule
def roll_out(block: Block, scratch: Scratch, seed: int) -> int:
    """Play a copy to its end at random, on a deal of its own."""
    state, moves, deal, choices, decisions = scratch.trial, scratch.moves, mix(seed, 0), mix(seed, 1), 0
    overwrite(state, block.state)
    list_moves(state, moves)
    while not state.outcome:
        if moves.count:
            move = moves.codes[below(mix(choices, decisions), moves.count)]
            decisions += 1
        else:
            move = seeded_chance(state, deal)
        play_up_to(state, scratch.journal, moves, move, block.asked)
    return state.outcome | state.turn << 8 | decisions << 32


@rule
def operate(block: Block, operation: int, argument: int, out: Output, scratch: Scratch) -> int:
    """One function for all, as each would compile the rules again. `APPLY` gives 0 for an illegal action."""
    scratch.journal.on = 0
    if operation == Operation.APPLY:
        if not is_legal(block, scratch, argument):
            return 0
        play_up_to(block.state, scratch.journal, scratch.moves, argument, block.asked)
        await_next_action(block, scratch)
    elif operation == Operation.START:
        list_moves(block.state, scratch.moves)
        await_next_action(block, scratch)
    elif operation == Operation.HASH:
        return mix(digest(block.state), 0)
    elif operation == Operation.LIST_ACTIONS:
        list_moves(block.state, out.moves)
    elif operation == Operation.LIST_CHANCES:
        out.chances.count = 0
        if not block.actions.count and not block.state.outcome:
            offer_chances(block.state, out.chances)
    else:
        for place in range(out.rollouts.count):
            out.rollouts.results[place] = roll_out(block, scratch, mix(argument, out.rollouts.first + place))
    return 1


@rule
def observe_block(block: Block, at: Struct, seen: int, out: Row) -> int:
    observe(block.state, at, out, seen)
    return 1


def offset(kind: type[Struct], path: str) -> int:
    """Where a field such as `state.turn` lies, in bytes."""
    name, _, rest = path.partition(".")
    layout = kind.layout
    if name in layout.scalars:
        return 8 * list(layout.scalars).index(name)
    start = next(start for each, _, start in layout.blocks if each == name)
    return start + offset(getattr(kind, name).kind, rest) if rest else start
