"""What a game's rules must provide, and the one way in which they are driven."""

from vallum.engine.codes import Chances, Journal, Moves
from vallum.jit.decorators import Hook, rule
from vallum.jit.structs import Struct


class GameState(Struct):
    """Everything that the table knows, and nothing of what is to come."""

    outcome: int  # 0 until the game ends, then the reason
    turn: int


@Hook
def draw_roles(state: GameState, seed: int) -> None:
    """Fill the seats that the options left open. This is no chance step: the record lists the roles."""
    raise NotImplementedError


@Hook
def awaits_chance(state: GameState) -> bool:
    raise NotImplementedError


@Hook
def seeded_chance(state: GameState, seed: int) -> int:
    """The seed's answer to the chance step awaited."""
    raise NotImplementedError


@Hook
def offer_chances(state: GameState, chances: Chances) -> None:
    """Offer every outcome of the chance step awaited, with its probability."""
    raise NotImplementedError


@Hook
def offer_moves(state: GameState, moves: Moves) -> None:
    """Offer every answer to the decision awaited."""
    raise NotImplementedError


@Hook
def is_automatic(state: GameState, move: int) -> bool:
    """Whether the engine makes this move unasked when there is no other."""
    raise NotImplementedError


@Hook
def apply(state: GameState, journal: Journal, move: int) -> None:
    """Make a legal move or chance step."""
    raise NotImplementedError


@Hook
def fingerprint(state: GameState) -> int:
    """A cheap hash of the position that differs from each decision of a game to the next."""
    raise NotImplementedError


@rule
def finish(state: GameState, reason: int) -> None:
    if not state.outcome:
        state.outcome = reason


@rule
def list_moves(state: GameState, moves: Moves) -> None:
    moves.count = 0
    if not state.outcome and not awaits_chance(state):
        offer_moves(state, moves)


@rule
def play(state: GameState, journal: Journal, moves: Moves, move: int) -> None:
    """Make a legal move or chance step and all that follows unasked, and leave the next decision in `moves`."""
    while True:
        apply(state, journal, move)
        list_moves(state, moves)
        if moves.count != 1 or not is_automatic(state, moves.codes[0]):
            return
        move = moves.codes[0]


@rule
def play_up_to(state: GameState, journal: Journal, moves: Moves, move: int, asked: int) -> None:
    """As `play`, but the move `asked` is never made unasked."""
    while True:
        apply(state, journal, move)
        list_moves(state, moves)
        move = int(moves.codes[0])
        if moves.count != 1 or move == asked or not is_automatic(state, move):
            return
