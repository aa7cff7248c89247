"""A sitting at a real table: the cards and dice are typed in, and the pieces to move are told."""

from collections.abc import Iterable, Mapping, Sequence

from vallum.cli.terminal.keyboard import Keyboard
from vallum.cli.terminal.narration import narrate
from vallum.cli.terminal.saving import SavedGame
from vallum.cli.terminal.session import Session
from vallum.cli.words import wrap
from vallum.coach.companion.entries import enter_certain_cards, moves_to_next_entry
from vallum.coach.companion.instructions import brought_up_to_date, instructions_since
from vallum.coach.talk import Talk
from vallum.core.errors import VallumError
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.i18n.vocabulary import LONGEST_NAME, abbreviated_by, tokens

_PIPS = tuple("123456")
_WORTH_TELLING = (
    "overflowed",
    "ambushed",
    "turned-away",
    "fell-back",
    "spared-by-role",
    "strain-chosen",
    "cube-doubled",
    "extra-card-earned",
    "outbreak-doubled",
    "mutation-fizzled",
    "attacked",
    "held",
    "won",
    "lost",
)


class Companion(Session):
    resume_with = " --companion"

    def __init__(
        self, game: Match, saved: SavedGame, keyboard: Keyboard, bots: Mapping[int, str], *, private_hands: bool = False
    ) -> None:
        super().__init__(game, saved, keyboard, bots, private_hands=private_hands)
        self.instructions = instructions_since(game, 0 if saved.path is None else len(game.steps))
        self.entered: list[int] = []
        """The steps at which this sitting's entries began."""
        self.commands["ok"] = self.tick_off

    def _to_next_entry(self) -> tuple[list[str], Match] | None:
        """The moves that typing a card or die now implies, and the game that then awaits it."""
        if self.game.awaiting == "chance":
            return [], self.game.copy()
        if not self.game.spec.has_cards:  # a number is a place in the list until the dice are due
            return None
        now = len(self.game.steps)
        return moves_to_next_entry(
            self.game, lambda game: len(game.steps) > now and self.team.due(game, Talk()) is not None
        )

    @property
    def _awaits_pips(self) -> bool:
        return not self.game.spec.has_cards and self.game.awaiting == "chance"

    def told(self, news: Sequence[Happening], *, compact: bool = False) -> list[str]:
        story = narrate([each for each in news if each.kind in _WORTH_TELLING], compact=compact)
        if not self.instructions or self.team.is_due():  # a bot's turn is told as one
            return story
        to_do = " ".join(each.text(self.game.name, self.team.words) for each in self.instructions)
        return [*story, *wrap(self.words.say("companion.instructions", instructions=to_do), 2)]

    def tick_off(self, _: str) -> None:
        self.instructions = ()
        self.draw()

    def visible_moves(self) -> list[str]:
        chances = self.game.chances()
        if self._awaits_pips:  # a number is pips here, and no place in a list
            return []
        return sorted(chances, key=lambda step: (-chances[step], step)) or super().visible_moves()

    def draw(self, news: Sequence[Happening] = (), remark: str = "") -> None:
        if self.game.awaiting == "chance":
            remark = f"{remark} {self.words.say('companion.pips' if self._awaits_pips else 'companion.entry')}".strip()
        elif not self.team.is_due() and self._to_next_entry():
            remark = f"{remark} {self.words.say('companion.or-entry')}".strip()
        super().draw(news, remark)

    def make(self, moves: Iterable[str]) -> Sequence[Happening]:
        earlier = self.game.copy()
        news, first = super().make(moves), len(earlier.steps)
        made, inferred = len(self.game.steps), enter_certain_cards(self.game)
        self.instructions = brought_up_to_date(self.instructions, earlier, self.game, first, inferred)
        return [*news, *(each for step in self.game.steps[made:] for each in step.caused)]

    def play(self, *moves: str) -> None:
        first = len(self.game.steps)
        super().play(*moves)
        self.entered.append(first)

    def take_back(self, moves: int) -> int:
        """An entry goes with the moves that it implied, and the cards that followed from it."""
        earlier = self.game.copy()
        first = self.entered.pop() if self.entered else len(earlier.steps) - moves
        count = super().take_back(len(earlier.steps) - first)
        self.instructions = brought_up_to_date(self.instructions, earlier, self.game, first)
        return count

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
        """Of several cards, each is entered until one is refused or unclear, or something else is wanted."""
        if len(line) > LONGEST_NAME or not self._to_next_entry():
            return super().move_by_name(line)
        first, *others = line.split(",")
        before = len(self.game.steps)
        if not self._enter(first):
            return super().move_by_name(line)
        for card in filter(tokens, others):
            if before == (before := len(self.game.steps)) or self.team.is_due() or not self._enter(card):
                raise VallumError(self.words.say("companion.not-entered", typed=card.strip()))
        return None

    def _enter(self, typed: str) -> bool:
        """A few letters may also name a card that cannot have come up, whose refusal then says why."""
        moves, ahead = self._to_next_entry() or ([], self.game)
        offered, notation = list(ahead.chances()), self.game.rules.notation
        if not offered or (moves and abbreviated_by(typed, moves[:1])):
            return False
        verb = offered[0].split()[0]
        every = list(map(notation.write, notation.every_move(verb)))
        named = abbreviated_by(f"{verb} {typed.strip().removeprefix(verb + ' ')}", every, cautious=True)
        possible = [step for step in named if step in offered]
        if moves and not possible and abbreviated_by(typed, self.visible_moves()):
            return False
        if len(possible) > 1:
            if moves:
                self.play(*moves)
            self.narrow(possible)
        elif named:
            step = (possible or named)[0]
            ahead.play(step)  # a refusal must not leave the turn ended
            print(f"  {step}")
            self.play(*moves, step)
        return bool(named)

    def hint(self, choice: str) -> None:
        if self.game.awaiting == "chance":
            raise VallumError(self.words.say("companion.no-decision"))
        super().hint(choice)
