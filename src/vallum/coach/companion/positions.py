"""A position as somebody at a real table can give it, who knows what is left in the Player deck but not its piles."""

from collections.abc import Mapping
from typing import Any, cast

from vallum.core.errors import PositionError
from vallum.core.schema import require
from vallum.engine.correcting import board_of
from vallum.engine.match import Match
from vallum.engine.starting import from_position
from vallum.games.pandemic_family.rules.player_deck import pool_size, recut_piles
from vallum.games.pandemic_family.rules.position import write_player_deck
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState
from vallum.jit.bits import size


def with_crises_left(position: Mapping[str, Any], left: int | None) -> Match:
    """The position's own piles stand if `left` is `None`. Where set-up cannot explain the deck, it is cut evenly."""
    game = from_position(position if left is None else {**position, "piles": []}, manual=True)
    if not left or not game.spec.has_cards:
        return game
    rules, state = cast(CardGameRuleset[Any], game.rules), cast(CardGameState, game.state).copy()
    return from_position({**position, "piles": _piles_with(rules, state, left)}, manual=True)


def _piles_with(rules: CardGameRuleset[Any], state: CardGameState, left: int) -> Any:
    most, crisis = rules.crises[-1], rules.words.drawn[CRISIS]
    cause = rules.catalogue.message("impossible.crises", total=state.crises + left, crisis=crisis, limit=most)
    require(left <= most, "piles", cause)
    recut_piles(state, rules.cards_to_cut(state), left)
    return write_player_deck(state, rules.words)["piles"]


def with_piles_of(game: Match, position: Mapping[str, Any], left: int | None) -> Mapping[str, Any]:
    """The same for a corrected board, which keeps the game's piles wherever they can still be right."""
    rules, earlier = game.rules, cast(CardGameState, game.state)
    if left is None or not isinstance(rules, CardGameRuleset):
        return position
    state = rules.read_position({**position, "piles": []})
    piles, fewer = write_player_deck(earlier, rules.words)["piles"], pool_size(earlier) - pool_size(state)
    if left == size(earlier.crisis_piles) and piles and 0 <= fewer < piles[0]["cards"]:
        piles[0]["cards"] -= fewer
    else:
        # Those that are still being resolved have left the deck too.
        state.crises += earlier.crises + earlier.crises_due - rules.read_position(board_of(game)).crises
        piles = _piles_with(rules, state, left) if left else []
    return {**position, "piles": piles}


def latest_position(game: Match) -> dict[str, Any]:
    """The latest from which a game can start."""
    earlier = game.copy()
    earlier.manual = True
    while True:
        try:
            return from_position(earlier.position(), manual=True).position()
        except PositionError:
            if not earlier.steps or not earlier.state.turn:
                raise
        # The chance steps of a seeded game keep no state to go back to.
        while not earlier.steps[-1].before:
            earlier.steps.pop()
        earlier.undo()
