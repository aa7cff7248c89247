"""What the search needs to be told about a game's moves."""

from vallum.engine.codes import Journal
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.decorators import Hook

OBVIOUS = 1000
"""A follow-up rated this high is taken without asking the network, except where it is the decision at hand."""


@Hook
def rate(state: CardGameState, move: int) -> int:
    """How promising a legal move looks, unsearched. The search tries the best few, and none rated 0 or less."""
    raise NotImplementedError


@Hook
def player_of(state: CardGameState, move: int) -> int:
    """The seat whose Event or power a move is, or NONE for any other move."""
    raise NotImplementedError


@Hook
def has_free_action(state: CardGameState) -> bool:
    """Whether there is still something among the actions on offer when none is left to spend."""
    raise NotImplementedError


@has_free_action.of(CardGameState)
def no_free_action(state: CardGameState) -> bool:
    return False


@Hook
def pass_move(state: CardGameState) -> int:
    """The move that ends the actions or closes the window."""
    raise NotImplementedError


@Hook
def throws(state: CardGameState) -> int:
    """In how many ways the dice that are awaited can fall; 0 if none are."""
    raise NotImplementedError


@Hook
def throw(state: CardGameState, journal: Journal, way: int) -> float:
    """Let the dice fall in one of those ways, and give its probability."""
    raise NotImplementedError


@Hook
def forget_dice(state: CardGameState) -> None:
    """Clear whatever only tells the seed's dice apart."""
    raise NotImplementedError
