"""A sitting at a real table: the cards and dice are typed in, and the pieces to move are told."""

from collections.abc import Sequence

from vallum.cli.menu import abbreviated_by
from vallum.cli.narration import narrate
from vallum.cli.session import Session
from vallum.cli.words import wrap
from vallum.coach.chores import chores
from vallum.core.errors import VallumError
from vallum.core.happenings import Happening
from vallum.core.words import LONGEST_NAME, tokens

_PIPS = tuple("123456")
_WORTH_TELLING = (
    "overflowed",
    "ambushed",
    "turned-away",
    "fell-back",
    "spared-by-role",
    "attacked",
    "held",
    "won",
    "lost",
)


class Companion(Session):
    resume_with = " --companion"

    @property
    def _awaits_pips(self) -> bool:
        return self.game.name == "rome-must-fall" and self.game.awaiting == "chance"

    def told(self, news: Sequence[Happening], *, compact: bool = False) -> list[str]:
        to_do = " ".join(chores(self.game.name, news, self.team.words))
        story = narrate([each for each in news if each.kind in _WORTH_TELLING], compact=compact)
        return [*story, *wrap(self.words.say("companion.chores", chores=to_do) if to_do else "", 2)]

    def visible_moves(self) -> list[str]:
        chances = self.game.chances()
        if self._awaits_pips:  # a number is pips here, and no place in a list
            return []
        return sorted(chances, key=lambda step: (-chances[step], step)) or super().visible_moves()

    def draw(self, news: Sequence[Happening] = (), remark: str = "") -> None:
        if self.game.awaiting == "chance":
            remark = f"{remark} {self.words.say('companion.pips' if self._awaits_pips else 'companion.entry')}".strip()
        super().draw(news, remark)

    def obey(self, line: str) -> None:
        pips = "".join(tokens(line[:LONGEST_NAME]))
        if not (self._awaits_pips and pips.isdecimal()):
            return super().obey(line)
        trial, steps = self.game.copy(), []
        for shown in pips:
            outcomes = list(trial.chances())
            if shown not in _PIPS or not outcomes:
                raise VallumError(self.words.say("companion.bad-pips" if outcomes else "companion.too-many-dice"))
            steps.append(outcomes[_PIPS.index(shown) * len(outcomes) // len(_PIPS)])
            trial.play(steps[-1])
        return self.play(*steps)

    def move_by_name(self, line: str) -> None:
        """A few letters may also name a card that cannot have come up, whose refusal then says why."""
        offered, notation = self.visible_moves(), self.game._rules.notation
        if self.game.awaiting == "chance" and offered and len(line) <= LONGEST_NAME:
            verb = offered[0].split()[0]
            every = list(map(notation.write, notation.every_move(verb)))
            named = abbreviated_by(f"{verb} {line}", every, cautious=True)
            if possible := [step for step in named if step in offered]:
                return self.narrow(possible)
            if named:
                return self.play(named[0])
        return super().move_by_name(line)

    def hint(self, choice: str) -> None:
        if self.game.awaiting == "chance":
            raise VallumError(self.words.say("companion.no-decision"))
        super().hint(choice)
