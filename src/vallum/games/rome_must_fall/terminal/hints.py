"""Rome Must Fall's hints in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice

from vallum.cli.words import words_for, wrap
from vallum.core.errors import VallumError
from vallum.engine.match import Match
from vallum.games.rome_must_fall.coach.survival import Advice, advise

_OPTIONS_SHOWN = 8


class SurvivalHints:
    def __init__(self, game: Match) -> None:
        self.game, self.words, self._write = game, words_for(game.rules), game.rules.notation.write

    def _chance(self, advice: Advice) -> str:
        return self.words.say(f"survival.{'exact' if advice.exact else 'estimated'}", chance=advice.chance)

    def chance_lines(self) -> list[str]:
        return [self._chance(advise(self.game))]

    def hint_lines(self) -> Iterator[str]:
        advice = advise(self.game)
        yield self._chance(advice)
        for move, chance in islice(advice.options.items(), _OPTIONS_SHOWN):
            yield f"  {chance:>6.1%}  {self._write(move)}"
        yield from wrap(self.words.say("survival.plan", moves="; ".join(map(self._write, advice.plan))), 2)
        yield self.words.say("survival.usage")

    def follow_hint(self, words: Sequence[str]) -> list[str]:
        if list(words) not in (["1"], ["1", "step"]):
            raise VallumError(self.words.say("bots.no-hint"))
        return list(map(self._write, advise(self.game).plan[: 1 if words[1:] else None]))
