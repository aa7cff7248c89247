"""The sides of a comparison. Each has its bots, and its changes to the rules."""

import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vallum.core.errors import OptionError
from vallum.core.files import FilePath
from vallum.i18n.quoting import printable, quoted
from vallum.i18n.vocabulary import squash
from vallum.lab.players import Lineup, read_lineup, split_outside_brackets
from vallum.lab.settings import Draft, Setting, with_same_columns
from vallum.lab.sweeps import Values, combinations, known_options, option_named

LETTERS = string.ascii_lowercase
USUAL = "usual"
"""The side that changes nothing."""


@dataclass(frozen=True)
class Side:
    letter: str
    label: str
    lineup: Lineup
    settings: Sequence[Setting]
    """One for each setting of the comparison."""


def _read_words(text: str) -> dict[str, Any]:
    """Such as `casual hand-limit=6 strict-events`."""
    switches = {squash(name): name for name, option in known_options().items() if option.kind == "switch"}
    words = [word for word in split_outside_brackets(text, string.whitespace) if word]
    if not words:
        raise OptionError(f"a side is empty; write {USUAL} for one that changes nothing")
    side: dict[str, Any] = {}
    name = ""
    for word in words:
        typed, equals, value = word.partition("=")
        if name and str(side[name]).endswith(","):  # a list with spaces after its commas
            side[name] += word
            continue
        if squash(word) == USUAL:
            continue
        if equals and "(" not in typed:
            name = squash(typed) if squash(typed) in ("bot", "label") else option_named(typed, "side").name
        else:
            name, value = (switches[squash(word)], "yes") if squash(word) in switches else ("bot", word)
        if name in side:
            hint = "; for one in each seat, join them with commas" if name == "bot" else ""
            raise OptionError(f"side: {quoted(text)} gives {name.replace('_', '-')} twice{hint}")
        side[name] = value
    return side


def read_side(side: object) -> dict[str, Any]:
    if isinstance(side, str):
        return _read_words(side)
    if not isinstance(side, Mapping):
        return {"bot": side}
    return {key if key in ("bot", "label") else option_named(key, "side").name: value for key, value in side.items()}


def _expanded(asked: Mapping[str, Any], first: Draft) -> Iterator[Values]:
    """A side that has several values, such as `blank=each`, stands for a side with each."""
    if not asked:
        yield {}
    for values in combinations(first.game, first.values | dict(asked)) if asked else ():
        yield {name: values.get(name) for name in asked}


def _changed(draft: Draft, changes: Values) -> Setting:
    values = {name: value for name, value in (draft.values | changes).items() if value is not None}
    if "blank" in values:  # whether those Events are in the game depends on the rest
        values = combinations(draft.game, values)[0]
    return replace(draft, values=values).setting()


def _label(lineup: Lineup | None, changes: Values, setting: Setting) -> str:
    def said(name: str) -> str:
        value = setting.described.get("team" if name == "roles" else name)
        if name == "blank" and len(setting.blank) > 1 and changes[name] == _every_blank(setting):
            value = "all"
        shown = ("yes" if value else "no") if isinstance(value, bool) else USUAL if value is None else value
        return f"{name.replace('_', '-')}={shown}"

    return " ".join([*([lineup.name] if lineup else []), *map(said, changes)]) or USUAL


def _every_blank(setting: Setting) -> object:
    asked = {"position": setting.start} if setting.start else setting.options.given()
    return combinations(setting.game, asked | {"blank": "all"})[0]["blank"]


def game_of_positions(asked: Sequence[Mapping[str, Any]]) -> str | None:
    given = (side["position"] for side in asked if side.get("position") is not None)
    starts = (combinations(None, {"position": each})[0]["position"] for each in given)
    return next((start.game().spec.base_name for start in starts), None)


def make_sides(
    asked: Sequence[dict[str, Any]], drafts: Sequence[Draft], bot: object, weights: FilePath | None
) -> list[Side]:
    """`bot` plays for the sides that name none. The weights are for the first side's bot, even if that is `bot`."""
    sides: list[Side] = []
    shared = None
    if any("bot" not in each for each in asked):
        shared = read_lineup(bot, None if "bot" in asked[0] else weights)
    for place, side in enumerate(asked):
        own = read_lineup(side.pop("bot"), None if place else weights) if "bot" in side else None
        label, lineup = side.pop("label", None), own or shared
        assert lineup
        for name in side:
            if any(draft.values.get(name) != drafts[0].values.get(name) for draft in drafts):
                raise OptionError(f"{name.replace('_', '-')}: the settings differ in it, so a side cannot change it")
        expanded = list(_expanded(side, drafts[0]))
        if len(sides) + len(expanded) > len(LETTERS):
            raise OptionError(f"too many sides; the limit is {len(LETTERS)}")
        for changes in expanded:
            settings = [_changed(draft, changes) for draft in drafts]
            name = _label(own, changes, settings[0])
            if label is not None:
                name = f"{label} {name}" if len(expanded) > 1 else str(label)
            sides.append(Side(LETTERS[len(sides)], printable(name), lineup, settings))
    if len(sides) < 2:
        raise OptionError(f"give two sides or more, such as: expert casual, or: {USUAL} hand-limit=6")
    if len({each.new_game(0).spec.base_name for side in sides for each in side.settings[:1]}) > 1:
        raise OptionError("position: the sides must all be of one game")
    return _tabulated(sides)


def _tabulated(sides: Sequence[Side]) -> list[Side]:
    """Each setting once, and all with the same columns."""
    distinct: dict[tuple[str, ...], Sequence[Setting]] = {}
    for settings in zip(*(side.settings for side in sides), strict=True):
        distinct.setdefault(tuple(each.facts() for each in settings), settings)
    table = with_same_columns([each for settings in distinct.values() for each in settings])
    return [replace(side, settings=table[place :: len(sides)]) for place, side in enumerate(sides)]
