"""One sitting at the terminal: show the game, read a line, act on it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from vallum.cli.terminal.boards import board_of
from vallum.cli.terminal.hands import Hands
from vallum.cli.terminal.help import help_lines
from vallum.cli.terminal.keyboard import Keyboard
from vallum.cli.terminal.menu import Menu
from vallum.cli.terminal.narration import narrate
from vallum.cli.terminal.saving import SavedGame, for_shell, leave
from vallum.cli.terminal.teammates import Teammates
from vallum.cli.words import HEIGHT, words_for, wrap
from vallum.coach.talk import Talk
from vallum.core.errors import MalformedMoveError, VallumError
from vallum.core.files import typed_path
from vallum.engine.happenings import Happening
from vallum.engine.match import Match, View
from vallum.i18n.vocabulary import LONGEST_NAME, SEAT, abbreviated_by, closest, squash, tokens

_MENU_HEIGHT = 7
_SUBMENU_HEIGHT = 14


def _show(lines: Iterable[str]) -> None:
    print(*lines, sep="\n")


class Session:
    resume_with = ""
    """The options that a saved game needs."""

    def __init__(
        self, game: Match, saved: SavedGame, keyboard: Keyboard, bots: Mapping[int, str], *, private_hands: bool = False
    ) -> None:
        self.game, self.saved, self.keyboard = game, saved, keyboard
        self.hands = Hands(game, bots, private=private_hands)
        self.team = Teammates(game, bots, keyboard, self.hands)
        self.hints = own(game) if (own := game.spec.load("hints")) else self.team
        self.shows_chance = False
        self.words = words_for(game.rules)
        self.board = board_of(game)
        self.commands: dict[str, Callable[[str], None]] = {
            "help": lambda topic: _show(help_lines(self.game, topic)),
            "odds": lambda _: _show(self.board.odds(self.game.odds(), self.game.position())),
            "map": lambda _: _show(self.board.map(self.view().position)),
            "piles": lambda _: _show(self.board.piles(self.view().position)),
            "log": lambda _: _show(narrate(self.view().log)),
            "board": lambda _: self.draw(),
            "hint": self.hint,
            "chance": self.chance,
            "undo": self.undo,
            "save": self.save,
            "show": self.show,
            "quit": self.quit,
        }

    def run(self) -> None:
        try:
            fresh = self.saved.path is None
            self.draw(self.view().log if fresh else (), self.words.say("session.begin"))
            while not self.game.outcome:
                if self.team.is_due():
                    self.let_bots_play()
                    continue
                line = self.keyboard("> ", [*self.menu.moves, *self.visible_moves(), *self.commands])
                try:
                    self.obey(line.strip())
                except VallumError as problem:
                    text = str(problem)
                    self.tell("refused" if text[-1] in "?." else "refused-stop", problem=text)
        except (KeyboardInterrupt, EOFError):
            pass
        finally:
            self.team.adviser.close()
            leave(self.saved, self._farewell, self.resume_with)

    def tell(self, key: str, **args: str | int) -> None:
        _show(wrap(self.words.say(f"session.{key}", **args), 2))

    def told(self, news: Sequence[Happening], *, compact: bool = False) -> list[str]:
        return narrate(news, compact=compact)

    def view(self) -> View:
        return self.hands.view()

    def visible_moves(self) -> list[str]:
        return self.team.leaves_to_people()

    def draw(self, news: Sequence[Happening] = (), remark: str = "") -> None:
        """The board, the news and the moves, on one screen. News that does not fit goes above the board."""
        board = ["", *self.board.draw(self.view().position), ""]
        asked = [*wrap(remark), *([] if self.game.outcome and news else wrap(str(self.game.prompt)))]
        chance = self.hints.chance_lines() if self.shows_chance and self.game.legal_codes else []
        asked = [*chance, *asked, *wrap(self.hands.note()), *wrap(self.team.waiting_note())]
        room = HEIGHT - len(board) - len(asked) - (3 if self.game.outcome else 0)
        self.menu = Menu([] if self.team.is_due() else self.visible_moves(), min(_MENU_HEIGHT, room - 4))
        room -= len(self.menu.lines) + 1
        told = self.told(news)
        if len(told) > room:
            told = self.told(news, compact=True)
        if len(told) > room:
            _show(told)
            told = [self.words.say("session.more-above"), *told[len(told) - room + 1 :]] if room > 0 else []
        _show([*board, *told, *([""] if told else []), *asked, *self.menu.lines])

    def obey(self, line: str) -> None:
        word, _, rest = re.sub(r"\s", " ", line).partition(" ")
        command = {"?": "help", "exit": "quit"}.get(word.lower()) or squash(word[:LONGEST_NAME])
        if command in self.commands:
            self.commands[command](rest.strip())
        elif not rest and command.isdecimal():
            if len(command) > 4 or not 1 <= int(command) <= len(self.menu.entries):
                raise VallumError(self.words.say("session.no-such-number", count=len(self.menu.entries)))
            self.narrow(self.menu.entries[int(command) - 1].moves)
        elif len(line) > LONGEST_NAME or tokens(line):
            self.move_by_name(line)
        elif self.team.waiting_note() and (moves := self.team.go_on()):
            self.play(*moves)

    def move_by_name(self, line: str) -> None:
        try:
            self.hands.check(line)
            self.play(line)
        except MalformedMoveError as problem:
            if len(line) > LONGEST_NAME:
                raise
            found = abbreviated_by(line, self.menu.moves) or abbreviated_by(line, self.visible_moves())
            readings = self.game.rules.notation.in_our_words(line)
            found = found or [
                move for each in readings for move in abbreviated_by(" ".join(each), self.visible_moves())
            ]
            if found:
                self.narrow(found)
            elif problem.reason.key == "malformed.unknown":
                guess = closest(line, self.commands, cutoff=0.7)
                raise VallumError(self.words.say("session.unknown", typed=line, guess=guess or "help")) from None
            else:
                with suppress(MalformedMoveError):  # if only its number is missing, the rule says more than the form
                    self.hands.check(f"{line} 1")
                    self.game.copy().play(f"{line} 1")
                raise

    def narrow(self, moves: Sequence[str]) -> None:
        if len(moves) == 1:
            print(f"  {moves[0]}")
            self.play(moves[0])
        else:
            self.menu = Menu(moves, _SUBMENU_HEIGHT)
            _show([self.words.say("session.which"), *self.menu.lines])

    def make(self, moves: Iterable[str]) -> Sequence[Happening]:
        """Play moves, and give as much of what they caused as this screen may show."""
        caused = sum(len(self.game.play(move)) for move in moves)
        self.hands.after_move()
        return self.view().log[-caused:] if caused else ()

    def play(self, *moves: str) -> None:
        news = self.make(moves)
        self.team.person_moved()
        if self.team.is_due():
            _show(self.told(news))
        else:
            self.draw(news)

    def let_bots_play(self) -> None:
        """Their moves are told one by one, and the board is drawn when a turn ends or a person is wanted."""
        turn = self.game.state.turn
        while self.team.is_due() and self.game.state.turn == turn:
            if news := self.make(self.team.next_moves()):
                _show(self.told(news))
        self.draw()

    def hint(self, choice: str) -> None:
        if choice:
            self.play(*self.hints.follow_hint(tokens(choice[:LONGEST_NAME]) or [""]))
        else:
            _show(self.hints.hint_lines())

    def chance(self, _: str) -> None:
        self.team.require_advice()
        self.shows_chance = not self.shows_chance
        self.draw()

    def undo(self, _: str) -> None:
        """A person's last move, with all that the bots have done since."""
        made, earlier = (
            [
                step.notation.partition(" {")[0]
                for step in self.game.history
                if step.seat or step.is_correction or self.game.manual
            ],
            self.game.copy(),
        )
        for count in range(1, len(made) + 1):
            earlier.undo()
            if self.team.due(earlier, Talk(passed=True)) is None:
                move = made[-self.take_back(count)]
                self.hands.after_move()
                self.team.person_moved()
                self.draw(remark=self.words.say("session.undone", move=move))
                return
        raise VallumError(self.words.say("nothing-to-undo"))

    def take_back(self, moves: int) -> int:
        """Give how many were taken back."""
        for _ in range(moves):
            self.game.undo()
        return moves

    def show(self, seat: str) -> None:
        self.game.view(seat)
        self.hands.show(SEAT.read(seat))
        self.draw()

    def save(self, name: str) -> None:
        if not name:
            self.announce(self.saved.save())
            return
        path = typed_path(name.strip("\"'"))
        if os.path.isfile(path) and path != self.saved.path:  # noqa: PTH113 - Path.is_file raises for a long name
            answer = self.keyboard(self.words.say("session.replace", path=name) + " ", ["yes", "no"])
            if squash(answer[:LONGEST_NAME]) not in ("y", "yes"):
                self.tell("not-saved")
                return
        self.announce(self.saved.save_as(path))

    @property
    def _farewell(self) -> str:
        return "session.saved-finished" if self.game.outcome else "session.saved"

    def announce(self, path: Path) -> None:
        print(self.words.say(self._farewell, path=for_shell(path), options=self.resume_with))

    def quit(self, _: str) -> None:
        raise EOFError
