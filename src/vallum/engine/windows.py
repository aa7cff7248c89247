"""Windows for Events. A game opens either every one, or only those in which something can be played."""

from dataclasses import replace

from vallum.engine.match import Match
from vallum.engine.record import write_record
from vallum.engine.starting import from_record


def with_windows(game: Match, *, every: bool) -> tuple[Match, list[int]]:
    """The same game with the other kind of windows if need be, and the new number of each of its steps."""
    if game.header.every_window == every:
        return game, list(range(len(game.steps)))
    header = replace(game.header, seed=game.seed, every_window=every)
    twin, closing, numbers = from_record(write_record(header, ()), manual=True), game.rules.closes_window, []
    # Only the game with every window can tell which of them are empty.
    full = twin if every else from_record(write_record(replace(header, every_window=True), ()), manual=True)
    for step in game.steps:
        numbers.append(len(twin.steps))
        if full.legal_codes != [closing]:
            twin.play_code(step.code)
        if not every:
            full.play_code(step.code)
        while twin.legal_codes == [closing]:
            twin.play_code(closing)
    return twin.start(manual=game.manual), numbers
