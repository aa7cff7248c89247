"""What need not be asked at a real table: cards that are certain, and the moves that only lead up to the next entry."""

from collections.abc import Callable

from vallum.coach.companion.instructions import instructions_since
from vallum.engine.match import Match

_MOST_IN_ANY_ORDER = 4


def _ends_of_every_order(game: Match, cards: frozenset[int]) -> set[bytes | None]:
    """The states in which the cards can leave the game, with `None` if anything else could come between them."""
    if not cards:
        return {game.state.snapshot()}
    if game.chance_codes().keys() != cards:
        return {None}
    ends: set[bytes | None] = set()
    for card in cards:
        trial = game.copy()
        trial.play_code(card)
        ends |= _ends_of_every_order(trial, cards - {card})
    return ends


def enter_certain_cards(game: Match) -> list[str]:
    """Play, and name, each card that is the only one possible, or one of a few that are all due in any order."""
    entered = []
    while 0 < len(cards := frozenset(game.chance_codes())) <= _MOST_IN_ANY_ORDER:
        ends = _ends_of_every_order(game, cards)
        if len(ends) > 1 or None in ends:
            break
        for card in sorted(cards):
            first = len(game.steps)
            game.play_code(card)
            if not any(each.kind == "looked" for each in game.steps[first].caused):  # it stays in its deck
                entered.append(game.rules.notation.write(card).split()[-1])
    return entered


def _idle_move(game: Match) -> str | None:
    """The move that gives nothing up but the chance to use an Event or a power."""
    if game.at_window:
        return "continue"
    moves = [game.rules.notation.write(code) for code in game.legal_codes]
    return "end" if "end" in moves and game.rules.is_spent(game.state, moves) else None


def moves_to_next_entry(game: Match, is_bot_due: Callable[[Match], bool]) -> tuple[list[str], Match] | None:
    """The moves that entering the next card or die implies, and the game after them.

    There are none if a decision comes first, or something to do on the board, such as a shuffle.
    """
    ahead, moves = game.copy(), []
    while ahead.awaiting == "decision":
        if is_bot_due(ahead) or not (move := _idle_move(ahead)):
            return None
        ahead.play(move)
        moves.append(move)
    if not moves or ahead.outcome or instructions_since(ahead, len(game.steps)):
        return None
    return moves, ahead
