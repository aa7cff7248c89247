"""Bots and hints in the terminal."""

import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from vallum.bots import SEARCHING, read_level
from vallum.bots.calibration import is_untrained
from vallum.bots.own import OwnBot
from vallum.cli.terminal.hands import Hands
from vallum.cli.terminal.keyboard import Keyboard
from vallum.cli.words import words_for, wrap
from vallum.coach.adviser import Adviser
from vallum.coach.hints import hints, team_chance
from vallum.coach.partners import Decision, Partners, seat_bots
from vallum.coach.plans import card_game_state
from vallum.coach.remarks import spoken
from vallum.coach.talk import Reply, Request, Talk
from vallum.core.errors import VallumError
from vallum.engine.match import Match
from vallum.engine.options import read_name
from vallum.games.pandemic_family.rules.state import Phase, Verb
from vallum.i18n.vocabulary import LONGEST_NAME, SEAT, squash
from vallum.jit.bits import mask_of

PACE_SECONDS = 0.7
_BAR_WIDTH = 30
_REPLIES: Mapping[str, Reply] = {"y": "yes", "yes": "yes", "n": "no", "no": "no", "a": "always", "always": "always"}


def read_bots(game: Match, seats: str | None, level: str) -> dict[int, str]:
    """`seats` is `all`, or such as `p2, p3=casual`."""
    count, levels = game.rules.seat_count(game.state), list[str | None]([None] * len(SEAT))
    for entry in re.sub(r"\s*([=:])\s*", r"\1", seats or "").replace(",", " ").replace(";", " ").split():
        seat, own = [*re.split("[=:]", entry, maxsplit=1), ""][:2]
        named = (
            range(count)
            if squash(seat) == "all"
            else [read_name("bots", SEAT, f"p{seat}" if seat.isdecimal() else seat)]
        )
        for number in named:
            levels[number] = read_level("bots", SEARCHING, own or level)
    own_bots = {OwnBot(name).name for name in levels if name and name not in SEARCHING.names.values()}
    return seat_bots(game, levels, own_bots)


def _capital(text: str) -> str:
    return text if re.match(r"p\d", text) else text[:1].upper() + text[1:]


class Teammates:
    def __init__(self, game: Match, bots: Mapping[int, str], keyboard: Keyboard, hands: Hands) -> None:
        self.game, self.keyboard, self.hands = game, keyboard, hands
        self.partners, self.talk = Partners(bots), Talk()
        self.words = words_for(game.rules).extended("vallum.coach")
        self.adviser = Adviser([game.name])
        self._hints: tuple[str, list[list[list[str]]]] = ("", [])  # for which record, and each one's moves
        self._paused_in = 0  # the last turn that people were given time before
        self._interrupted_at = -1  # and the last step
        self._said = ""
        if bots:
            self.require_advice()
            self.adviser.start()

    def person_moved(self) -> None:
        self._interrupted_at = -1
        self.talk = self.partners.after_person(self.game, self.talk)

    def leaves_to_people(self) -> list[str]:
        game, visible = self.game, self.hands.visible_codes()
        codes = (code for code in game.legal_codes if self.partners.leaves_to_people(game, code, self.talk))
        return [game.rules.notation.write(code) for code in codes if code in visible]

    def _people_may_play(self, game: Match) -> bool:
        """Whether to pause for their Events. With private hands and several people, a pause must tell nothing."""
        return (self.hands.private and len(self.hands.people) > 1) or self.partners.people_hold_events(game)

    def due(self, game: Match, talk: Talk) -> int | None:
        """At a private window, the bots have their go whatever they hold."""
        if not (self.hands.private and game.at_window):
            return self.partners.due(game, talk)
        return None if talk.passed and self._people_may_play(game) else min(self.partners.bots, default=None)

    def _is_last_chance(self) -> bool:
        """Whether to pause in the middle of a bot's turn, for an Event that its next move would forfeit."""
        if not self.hands.people or self._interrupted_at == len(self.game.steps):
            return False
        return self.partners.people_may_interrupt(self.game, private_hands=self.hands.private)

    def is_due(self) -> bool:
        """Whether a bot moves next. Before its turn, people who hold an Event have their say."""
        if self.due(self.game, self.talk) is None or self._is_last_chance():
            return False
        state = card_game_state(self.game)
        begins = state.phase == Phase.ACTIONS and state.turn != self._paused_in
        if begins and self._people_may_play(self.game):
            return False
        self._paused_in = state.turn if begins else self._paused_in
        return True

    def waiting_note(self) -> str:
        """What Enter does now, if anything."""
        pauses = self.partners.bots or self.hands.private
        if not pauses or not self.game.legal_codes or self.talk.lent or self.is_due():
            return ""
        if self.game.legal_codes[0] == Verb.CONTINUE:
            return self.words.say("bots.window")
        due = self.due(self.game, self.talk)
        if due is None:
            return ""
        return self.words.say("bots.last-chance" if self._is_last_chance() else "bots.pause", seat=SEAT[due])

    def go_on(self) -> list[str]:
        """Enter was pressed: the moves that this makes."""
        if self.game.legal_codes[0] == Verb.CONTINUE:
            return ["continue"]
        self._paused_in, self._interrupted_at = card_game_state(self.game).turn, len(self.game.steps)
        return []

    def _decide(self, seat: int) -> Decision:
        """With private hands, the bots show theirs to each other, and see no person's."""
        game, talk = self.game, self.talk
        decide = partial(self.partners.decide, self.adviser, game, talk)
        if not self.hands.private:
            return decide(seat)
        for bot in self.partners.bots if game.at_window else [seat]:
            if not (decision := decide(bot, seen=mask_of(self.partners.bots))).talk.passed:
                return decision
        return decision if self._people_may_play(game) else Decision(["continue"], replace(talk, passed=False))

    def require_advice(self) -> None:
        if not (self.game.spec.has_search or "hints" in self.game.spec.adapters):
            raise VallumError(self.words.say("lacks.hints"))
        if self.hands.private and not self.game.spec.has_private_hands:
            raise VallumError(self.words.say("bots.needs-open-hands"))

    def next_moves(self) -> list[str]:
        """Have the bot that is due decide, saying what it is doing and asking what it must."""
        seat, began = self.due(self.game, self.talk), time.monotonic()
        assert seat is not None
        was_shallow, decision = self.talk.shallow, self._decide(seat)
        self.talk = talk = decision.talk
        if talk.shallow and not was_shallow:
            print(*wrap(self.words.say("bots.shallow")), sep="\n")
        if talk.speaker:
            level = self.partners.bots[SEAT.read(talk.speaker)]
            line = self.words.say("bots.says", seat=talk.speaker, level=level, intent=spoken(self.words, talk.intent))
            if line != self._said:
                print("", *wrap(line, 2), sep="\n")
            self._said = line
        if talk.asking:
            self.talk = talk.answered(talk.asking, self._ask(talk.asking))
        elif sys.stdout.isatty() and decision.moves not in ([], ["continue"]) and not card_game_state(self.game).task:
            time.sleep(max(0.0, began + PACE_SECONDS - time.monotonic()))
        return decision.moves

    def _ask(self, request: Request) -> Reply:
        key = "bots.ask" if request.can_be_always_allowed else "bots.ask-once"
        prompt = self.words.say(key, question=request.question(self.words)) + " "
        while (typed := squash(self.keyboard(prompt, ["yes", "no", "always"])[:LONGEST_NAME])) not in _REPLIES:
            if typed in ("quit", "exit"):
                raise EOFError
        return _REPLIES[typed]

    def _caveats(self, shallow: bool) -> list[str]:
        notes = {"shallow": shallow, "untrained": is_untrained(self.game)}
        return [line for note, applies in notes.items() if applies for line in wrap(self.words.say(f"bots.{note}"))]

    def chance_lines(self) -> list[str]:
        chance, shallow = team_chance(self.adviser.start(), self.game, seen=self.hands.seen)
        filled = round(chance * _BAR_WIDTH)
        line = self.words.say("bots.chance", bar=f"[{'#' * filled}{'.' * (_BAR_WIDTH - filled)}]", chance=chance)
        return [line, *self._caveats(shallow)]

    def hint_lines(self) -> Iterator[str]:
        self.require_advice()
        found, shallow = hints(self.adviser.start(), self.game, seen=self.hands.seen)
        if not found:
            raise VallumError(self.words.say("session.hidden-hand", seat=SEAT[self.hands.deciding]))
        write = self.game.rules.notation.write
        plans = [[list(map(write, move.codes)) for move in hint.plan.moves] for hint in found]
        self._hints = (self.game.record(), plans)
        for number, (hint, plan) in enumerate(zip(found, plans, strict=True), start=1):
            summary = _capital(spoken(self.words, hint.summary))
            yield from wrap(self.words.say("bots.hint", number=number, chance=hint.plan.chance, summary=summary), 9)
            moves = [", ".join(move) for move in plan]
            if hint.plan.after_dice:
                moves.append(self.words.say("bots.after-dice", moves="; ".join(map(write, hint.plan.after_dice))))
            yield from wrap(" " * 9 + "; ".join(moves), 9)
        yield from self._caveats(shallow)
        yield self.words.say("bots.hint-usage")

    def follow_hint(self, words: Sequence[str]) -> list[str]:
        """The moves of a hint that was shown: all that are left of it, or with `step` the next."""
        record, plans = self._hints
        plan = dict(zip(map(str, range(1, len(plans) + 1)), plans, strict=True)).get(words[0])
        if not plan or record != self.game.record() or list(words[1:]) not in ([], ["step"]):
            raise VallumError(self.words.say("bots.no-hint"))
        made = plan[:1] if words[1:] else plan
        after = self.game.copy()
        for step in (step for move in made for step in move):
            after.play(step)
        self._hints = (after.record(), [other[len(made) :] if other[: len(made)] == made else [] for other in plans])
        return [step for move in made for step in move]
