"""`vallum play`."""

import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from vallum.bots import SEARCHING, read_level
from vallum.cli.options import GAMES, Seed
from vallum.cli.terminal.keyboard import Keyboard, open_keyboard
from vallum.cli.terminal.saving import SavedGame
from vallum.cli.words import WORDS, definitions, wrap
from vallum.core.errors import OptionError, PositionError, RecordError
from vallum.core.files import read_text, shown
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.registry import base_games, game_names, rules_for, rules_of, spec_of
from vallum.engine.ruleset import Ruleset
from vallum.engine.starting import from_position, load, new_match
from vallum.i18n.vocabulary import abbreviated_by


def play(
    game: Annotated[str | None, Argument(metavar="[GAME]", help=f"{GAMES} Without it, you are asked.")] = None,
    *,
    options: Options,
    seed: Seed = None,
    private_hands: Annotated[bool, Option("--private-hands", help="Show a hand only to its holder.")] = False,
    bots: Annotated[
        str | None, Option(metavar="SEATS", help="The seats that bots play, such as p2,p3=casual, or all.")
    ] = None,
    bot: Annotated[str, Option(metavar="NAME", help="Which bot: casual, expert, master, or module:name.")] = "master",
    resume: Annotated[str | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
    position: Annotated[str | None, Option(metavar="FILE", help="Start from a position, in JSON.")] = None,
    companion: Annotated[
        bool, Option("--companion", help="Follow a real table: you enter its cards and dice.")
    ] = False,
    deck_only: Annotated[bool, Option("--deck-only", help="Follow only its Infection or Barbarian deck.")] = False,
) -> None:
    """Play in the terminal."""
    from vallum.cli.terminal.companion import Companion  # the bots bring NumPy, which is slow to import
    from vallum.cli.terminal.deck import follow_deck
    from vallum.cli.terminal.hands import has_several_hands
    from vallum.cli.terminal.session import Session
    from vallum.cli.terminal.teammates import read_bots
    from vallum.coach.companion.deck import is_deck_file
    from vallum.engine.windows import with_windows

    read_level("bot", SEARCHING, bot)
    keyboard = open_keyboard()
    for name in ("SIGTERM", "SIGHUP"):  # so that a closed window saves the game too
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if resume is not None and position is not None:
        raise OptionError("give --resume or --position, not both")
    if companion and private_hands:
        raise OptionError("private-hands: a companion is told every card")
    from_file = resume is not None or position is not None
    if from_file:
        options.refuse_all_but("a game from a file")
    if deck_only or (resume is not None and is_deck_file(read_text(resume, RecordError))):
        follow_deck(game, resume, keyboard, options)
        return
    if from_file:
        started = (
            load(resume, seed=seed, manual=companion)
            if resume is not None
            else _from_position_file(str(position), seed, companion)
        )
        if game is not None and rules_of(game).name not in (started.name, started.spec.base_name):
            raise OptionError(f"that file holds a game of {started.name}, not of {rules_of(game).name}")
    else:
        try:
            game, options = (game, options) if game is not None else _interview(keyboard, options)
        except EOFError:
            print()
            return
        started = new_match(game, options, seed=seed, manual=companion)
    # A record with every window is of a private game, which stays one.
    private_hands = (private_hands or started.header.every_window) and has_several_hands(started) and not companion
    if private_hands:
        started, _ = with_windows(started, every=True)
    saved = SavedGame(started, None if resume is None else Path(resume))
    sitting = Companion if companion else Session
    sitting(started, saved, keyboard, read_bots(started, bots, bot), private_hands=private_hands).run()


def _from_position_file(path: str, seed: int | None, manual: bool) -> Match:
    text = read_text(path, PositionError)
    try:
        return from_position(text, seed=seed, manual=manual)
    except PositionError as problem:
        raise PositionError(f"{shown(path)}: {problem}") from None


def _choose(keyboard: Keyboard, question: str, answers: Sequence[str], default: str, **args: str) -> str:
    asked = "\n".join(wrap(WORDS.say(f"interview.{question}", answers=tuple(answers), default=default, **args)))
    while True:
        typed = keyboard(f"{asked} ", answers)
        if not typed.strip():
            return default
        by_number = dict(zip(map(str, range(1, len(answers) + 1)), answers, strict=True))
        found = abbreviated_by(typed, answers)
        if not found and not answers[0].isdecimal() and typed.strip() in by_number:
            return by_number[typed.strip()]
        exact = [answer for answer in found if answer.startswith(typed.strip().lower())]
        if len(exact or found) == 1:
            return (exact or found)[0]
        print(WORDS.say("interview.again", typed=typed.strip()))


def _with_switches(keyboard: Keyboard, variant: Ruleset[Any], options: Options) -> Options:
    """Turn on a variant's own switch, and ask about those that go with it unless one was given."""
    own, *others = variant.spec.chosen_by
    options, say = options.changed(**{own: True}), variant.catalogue.say
    for option in () if any(map(options.own.get, others)) else variant.spec.options:
        if option.name in others:
            words = {"title": say(f"option.{option.key}"), "about": say(f"about.{option.key}")}
            if _choose(keyboard, "switch", ["no", "yes"], "no", **words) == "yes":
                options = options.changed(**{option.name: True})
    return options


def _interview(keyboard: Keyboard, options: Options) -> tuple[str, Options]:
    """Ask a newcomer for the game, and for whichever of its main options were not given."""
    names = list(dict.fromkeys([*base_games(), *game_names()]))
    print(WORDS.say("interview.welcome"), end="\n\n")
    goals = [(f"{n} {rules_of(name).catalogue.say('title')}", name) for n, name in enumerate(names, start=1)]
    print(*definitions([(title, spec_of(name).summary) for title, name in goals]), "", sep="\n")
    rules = rules_of(_choose(keyboard, "game", names, names[0]))
    if rules.spec.variant_of:
        options = _with_switches(keyboard, rules, options)
    rules = rules_for(rules.spec.base_name, options)
    usual = rules.set_up(Options())[1]
    if options.players is None and options.roles is None and len(rules.players) > 1:
        options = replace(
            options, players=int(_choose(keyboard, "players", list(map(str, rules.players)), str(usual.players)))
        )
    has_own_level = any(each.replaces_difficulty and each.name in options.given() for each in rules.spec.options)
    if options.difficulty is None and not has_own_level:
        levels = list(rules.difficulties_with(options).names.values())
        options = replace(options, difficulty=_choose(keyboard, "difficulty", levels, str(usual.difficulty)))
    return rules.spec.base_name, options
