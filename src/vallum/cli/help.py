"""The terminal's `help`: the commands and moves, or one role, Event or ability."""

from vallum.cli.words import definitions, words_for, wrap
from vallum.core.errors import VallumError
from vallum.core.game import Game
from vallum.core.text import Catalogue
from vallum.core.words import closest


def _table(words: Catalogue, name: str) -> dict[str, str]:
    return {key.partition(".")[2]: text for key, text in words.entries.items() if key.startswith(f"{name}.")}


def _about(words: Catalogue, topic: str) -> tuple[str, str]:
    text = words.say(f"about.{topic}")
    if f"corrupt.{topic}" in words.entries:
        text = words.say("help.corrupt", standard=text, corrupt=words.say(f"corrupt.{topic}"))
    return words.name(topic), text


def help_lines(game: Game, topic: str) -> list[str]:
    words, forms = words_for(game._rules), game._rules.notation.forms.values()
    verbs, topics = _table(words, "verb"), [key for key in _table(words, "about") if f"name.{key}" in words.entries]
    if not topic:
        return [
            *wrap(words.say("about.goal")),
            *wrap(words.say("help.typing")),
            "",
            *definitions([*verbs.items(), *_table(words, "command").items()]),
        ]
    found = closest(topic, [*verbs, *topics, "all"])
    if found in verbs:
        usages = [f"  {form.usage}" for form in forms if form.words.split()[0] == found]
        return [*wrap(verbs[found]), *usages]
    if found is None:
        raise VallumError(words.say("help.unknown", typed=topic))
    return definitions([_about(words, each) for each in (topics if found == "all" else [found])])
