"""`vallum play --deck-only`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from vallum.cli.terminal.keyboard import Keyboard
from vallum.cli.terminal.menu import abbreviated_by
from vallum.cli.terminal.saving import SavedGame, leave
from vallum.cli.words import WORDS, words_for, wrap
from vallum.coach.companion.deck import KINDS, Deck
from vallum.core.errors import OptionError, RecordError, VallumError
from vallum.core.files import read_text, shown
from vallum.i18n.vocabulary import LONGEST_NAME, tokens

_MOST_NAMED = 24


def _lines(deck: Deck) -> Iterator[str]:
    words = words_for(deck.rules)
    yield from wrap(words.say("deck-only.heading", rate=deck.rate))
    for layer, group in groupby(deck.chances(), lambda each: each.layer):
        cards = list(group)
        names = ", ".join(sorted(words.name(each.card) for each in cards))
        if len(cards) > _MOST_NAMED and layer is not None:
            names = words.say("deck-only.rest", count=len(cards))
        key, number = ("deck-only.discards", 0) if layer is None else ("deck-only.layer", layer + 1)
        line = words.say(key, number=number, next=cards[0].next_step, after=cards[0].after_crisis, cards=names)
        yield from wrap(f"  {line}", 4)


def _enter(deck: Deck, typed: list[str]) -> None:
    kind, name = (typed[0], typed[1:]) if typed[0] in KINDS else ("top", typed)
    every = list(deck.rules.words.threat.names.values())
    found = (
        abbreviated_by(" ".join(name), deck.possible(kind), cautious=True) or abbreviated_by(" ".join(name), every)[:1]
    )
    if len(found) > 1:
        print(*wrap(WORDS.say("deck-only.which", cards=", ".join(found))), sep="\n")
        return
    deck.enter(" ".join([kind, *(found or name)]))
    print(f"  {deck.entries[-1]}", *_lines(deck), sep="\n")


def _respelled(deck: Deck, entry: str) -> str:
    kind, *name = tokens(entry) or [""]
    return kind + deck.rules.notation.respell(" ".join(["bottom", *name])).removeprefix("bottom")


def _opened(game: str | None, resume: str | None) -> Deck:
    if resume is None and game is None:
        raise OptionError(WORDS.say("deck-only.no-game"))
    if resume is None:
        return Deck(str(game))
    text = read_text(resume, RecordError)
    try:
        return Deck.read(text)
    except VallumError as problem:
        raise RecordError(f"{shown(resume)}: {problem}") from None


def follow_deck(game: str | None, resume: str | None, keyboard: Keyboard) -> None:
    deck = _opened(game, resume)
    saved = SavedGame(deck, None if resume is None else Path(resume), partial(_respelled, deck))
    print(*wrap(WORDS.say("deck-only.usage")), *_lines(deck), sep="\n")
    try:
        while (typed := tokens(keyboard("> ", [*KINDS, *deck.possible("top")])[:LONGEST_NAME])) not in (
            ["quit"],
            ["exit"],
        ):
            try:
                if typed == ["undo"]:
                    deck.undo()
                    print(*_lines(deck), sep="\n")
                elif typed:
                    _enter(deck, typed)
            except VallumError as problem:
                print(*wrap(WORDS.say("session.refused", problem=str(problem)), 2), sep="\n")
    except (KeyboardInterrupt, EOFError):
        pass
    finally:
        leave(saved, "session.saved")
