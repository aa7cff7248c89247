"""The terminal's `help`: the commands and moves, or one move, power or rule. It never guesses which is meant."""

import re
from collections.abc import Iterator

from vallum.cli.terminal.reference import section_lines, sections
from vallum.cli.words import definitions, words_for, wrap
from vallum.core.errors import VallumError
from vallum.engine.match import Match
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import LONGEST_NAME, closest, tokens

_MOST_MENTIONS = 6


def _table(words: Catalogue, name: str) -> dict[str, str]:
    return {key.removeprefix(f"{name}."): text for key, text in words.entries.items() if key.startswith(f"{name}.")}


def _about(words: Catalogue, topic: str) -> tuple[str, str]:
    text = words.say(f"about.{topic}")
    if f"corrupt.{topic}" in words.entries:
        text = words.say("help.corrupt", standard=text, corrupt=words.say(f"corrupt.{topic}"))
    return words.name(topic), text


def _key(name: str) -> str:
    """The same for "The hand limit" and "hand-limits"."""
    bare = tokens(re.sub("[:?'\"]", " ", name[:LONGEST_NAME]))
    return "".join(word.removesuffix("s") for word in bare if word not in ("a", "an", "the"))


def _topics(game: Match) -> Iterator[tuple[list[str], list[str]]]:
    """The names of each topic, and its lines."""
    words, notation = words_for(game.rules), game.rules.notation
    others = notation.other_names
    powers = [key for key in _table(words, "about") if f"name.{key}" in words.entries]
    yield ["all"], definitions([_about(words, power) for power in powers])
    for power in powers:
        yield [power, *others.names.get(power, ())], definitions([_about(words, power)])
    for verb, meaning in _table(words, "verb").items():
        forms = [form for form in notation.forms.values() if form.words.split()[0] == verb]
        spellings = dict.fromkeys(form.words for form in forms if verb != "play")
        names = [verb, *(name for each in spellings for name in (each, *others.moves.get(each, ())))]
        yield names, [*wrap(f"{verb}: {meaning}"), *(f"  {form.usage}" for form in forms)]
    for usage, meaning in _table(words, "command").items():
        yield re.findall(r"(?:^|, )([a-z]+)", usage), definitions([(usage, meaning)])
    also = _table(words, "help-topic")
    for place, section in enumerate(sections(game.name)):
        if section.level > 1 and (section.id in also or not section.id.startswith("ruling-")):
            names = [section.title.lower(), *filter(None, also.get(section.id, "").split(", "))]
            spellings = dict.fromkeys(other for name in names for other in others.names.get(name, ()))
            yield [*names, *spellings], section_lines(game.name, place)


def _rule_topics(game: Match) -> list[str]:
    rules = [each for each in sections(game.name) if each.level == 2 and not each.id.startswith("ruling-")]
    titles = ", ".join(each.title.lower() for each in rules)
    return wrap(words_for(game.rules).say("help.rules", topics=titles)) if titles else []


def _unknown(game: Match, topic: str, names: list[str]) -> VallumError:
    words = words_for(game.rules)
    typed = re.compile(rf"\b{re.escape(topic[:LONGEST_NAME].removesuffix('s'))}s?\b", re.IGNORECASE)
    mentions = [each.title.lower() for each in sections(game.name) if typed.search(" ".join(each.lines))]
    if titles := [title for title in dict.fromkeys(mentions) if title in names][:_MOST_MENTIONS]:
        return VallumError(words.say("help.mentioned", typed=topic, topics=", ".join(titles)))
    if guess := closest(topic, names, cutoff=0.75):
        return VallumError(words.say("help.guess", typed=topic, guess=guess))
    return VallumError(words.say("help.unknown", typed=topic))


def help_lines(game: Match, topic: str) -> list[str]:
    words = words_for(game.rules)
    if not topic:
        return [
            *wrap(words.say("about.goal")),
            *wrap(words.say("help.typing")),
            "",
            *definitions([*_table(words, "verb").items(), *_table(words, "command").items()]),
            *_rule_topics(game),
        ]
    if _key(topic) == "rule":
        return _rule_topics(game)
    topics = list(_topics(game))
    if answers := [lines for names, lines in topics if _key(topic) in map(_key, names)]:
        return [line for lines in answers for line in ("", *lines)][1:]
    raise _unknown(game, topic, [name for names, _ in topics for name in names])
