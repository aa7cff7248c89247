"""`vallum play --deck-only`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from vallum.cli.terminal.keyboard import Keyboard
from vallum.cli.terminal.saving import SavedGame, leave
from vallum.cli.words import WORDS, words_for, wrap
from vallum.coach.companion.deck import Deck, new_deck
from vallum.core.errors import OptionError, RecordError, VallumError
from vallum.core.files import read_text, shown
from vallum.engine.options import Options
from vallum.engine.registry import spec_for
from vallum.i18n.vocabulary import LONGEST_NAME, abbreviated_by, tokens

_MOST_NAMED = 24


def _lines(deck: Deck) -> Iterator[str]:
    words = words_for(deck.rules)
    yield from wrap(words.say("deck-only.heading", rate=deck.rate))
    if deck.settings:
        settings = ", ".join(f"{each.name} {each.value}" for each in deck.settings)
        yield from wrap(f"  {words.say('deck-only.settings', settings=settings)}", 4)
    for (layer, *_), group in groupby(deck.chances(), lambda each: (each.layer, each.next_step, each.after_crisis)):
        cards = list(group)
        names = ", ".join(sorted(words.name(each.card) for each in cards))
        if len(cards) > _MOST_NAMED and layer is not None:
            names = words.say("deck-only.rest", count=len(cards))
        key, number = ("deck-only.discards", 0) if layer is None else ("deck-only.layer", layer + 1)
        line = words.say(key, number=number, next=cards[0].next_step, after=cards[0].after_crisis, cards=names)
        yield from wrap(f"  {line}", 4)


def _enter(deck: Deck, typed: list[str]) -> None:
    if not deck.setting_named(typed):
        usual = deck.next_kind if deck.next_kind != "order" else "top"
        kind, name = (typed[0], " ".join(typed[1:])) if typed[0] in deck.kinds else (usual, " ".join(typed))
        every = list(deck.rules.words.threat.names.values())
        found = abbreviated_by(name, deck.possible(kind), cautious=True) or abbreviated_by(name, every)[:1]
        if len(found) > 1:
            print(*wrap(WORDS.say("deck-only.which", cards=", ".join(found))), sep="\n")
            return
        typed = [kind, *(found or [name])]
    deck.enter(" ".join(typed))
    print(f"  {deck.entries[-1]}", *_lines(deck), sep="\n")


def _respelled(deck: Deck, entry: str) -> str:
    kind, *name = tokens(entry) or [""]
    if deck.setting_named([kind, *name]):
        return f"{'-'.join([kind, *name[:-1]])} {name[-1]}"
    return kind + deck.rules.notation.respell(" ".join(["bottom", *name])).removeprefix("bottom")


def _opened(game: str | None, resume: str | None) -> Deck:
    if resume is None and game is None:
        raise OptionError(WORDS.say("deck-only.no-game"))
    if resume is None:
        return new_deck(str(game))
    text = read_text(resume, RecordError)
    try:
        return Deck.read(text)
    except VallumError as problem:
        raise RecordError(f"{shown(resume)}: {problem}") from None


def follow_deck(game: str | None, resume: str | None, keyboard: Keyboard, options: Options) -> None:
    spec = None if game is None else spec_for(game, options)
    options.refuse_all_but("following a deck", *(spec.chosen_by if spec else ()))
    deck = _opened(spec.name if spec else None, resume)
    for setting in deck.settings:
        if options.own.get(setting.name):
            deck.enter(f"{setting.name} on")
    saved = SavedGame(deck, None if resume is None else Path(resume), partial(_respelled, deck))
    usage = [WORDS.say("deck-only.usage"), *([WORDS.say("deck-only.more-usage")] if deck.settings else [])]
    print(*wrap(" ".join(usage)), *_lines(deck), sep="\n")
    try:
        while (typed := tokens(keyboard("> ", [*deck.kinds, *deck.possible("top")])[:LONGEST_NAME])) not in (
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
