"""Windows for Events. A game opens either every one, or only those in which something can be played."""

from dataclasses import replace

from vallum.core.game import Game
from vallum.core.record import write_record
from vallum.games.starting import from_record


def is_window(game: Game) -> bool:
    return bool(game._legal_codes) and game._legal_codes[0] == game._rules.closes_window


def with_windows(game: Game, *, every: bool) -> tuple[Game, list[int]]:
    """The same game with the other kind of windows if need be, and the new number of each of its steps."""
    if game._header.every_window == every:
        return game, list(range(len(game._steps)))
    header = replace(game._header, seed=game.seed, every_window=every)
    twin, closing, numbers = from_record(write_record(header, ()), manual=True), game._rules.closes_window, []
    # Only the game with every window can tell which of them are empty.
    full = twin if every else from_record(write_record(replace(header, every_window=True), ()), manual=True)
    for step in game._steps:
        numbers.append(len(twin._steps))
        if full._legal_codes != [closing]:
            twin._step(step.code)
        if not every:
            full._step(step.code)
        while twin._legal_codes == [closing]:
            twin._step(closing)
    return twin._hand_over(manual=game._manual), numbers
