"""The board of either game as an SVG, for notebooks."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

from vallum.engine.ruleset import Position
from vallum.engine.svg import Picture
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import has

WIDTH, HEIGHT, LINE = 1100, 620, 21
_LETTERS_A_LINE = 140
_PAINT = {
    "blue": "#2f6fd6",
    "yellow": "#f5ca2e",
    "black": "#2a2a30",
    "red": "#d3302f",
    "orange": "#ee8a1c",
    "green": "#2c7f3c",
    "white": "#ffffff",
    "purple": "#a445c9",
}


def _link(picture: Picture, one: list[int], other: list[int]) -> None:
    """Across the Pacific, it runs off this side."""
    x = other[0] if abs(one[0] - other[0]) < 0.7 * WIDTH else other[0] + (WIDTH if one[0] > other[0] else -WIDTH)
    picture.add("line", x1=one[0], y1=one[1], x2=x, y2=other[1], stroke="#b9ab8a", stroke_width=1.5)


def _city(picture: Picture, city: str, facts: Mapping[str, Any], position: Position, has_base: bool) -> None:
    (x, y), outline = facts["at"], {"stroke": picture.ink}
    picture.add("circle", cx=x, cy=y, r=8, fill=_PAINT.get(facts.get("colour", ""), "#fbf4e1"), **outline)
    picture.write(x, y + 22, facts["name"])
    for row, (colour, count) in enumerate(position["cubes"].get(city, {}).items()):
        for cube in range(count):
            picture.add(
                "rect", x=x + 12 + 11 * cube, y=y - 2 - 11 * row, width=9, height=9, fill=_PAINT[colour], **outline
            )
    if has_base:
        picture.add("path", d=f"M{x - 28} {y + 8}v-10l8-7 8 7v10z", fill="#fff", **outline)
    if legions := position.get("legions", {}).get(city):
        picture.add("rect", x=x - 27 - 18 * has_base, y=y - 9, width=15, height=18, rx=4, fill="#a3231a")
        picture.write(x - 19.5 - 18 * has_base, y + 4, legions, fill="#fff")
    pawns = [number for number, seat in enumerate(position["seats"], start=1) if seat["city"] == city]
    for place, number in enumerate(pawns):
        picture.add("circle", cx=x - 17 * place, cy=y - 19, r=8, fill="#6b3fa0")
        picture.write(x - 17 * place, y - 15, number, fill="#fff")


def draw_table(
    rules: CardGameRuleset[Any],
    cities: Mapping[str, Any],
    state: CardGameState,
    position: Position,
    notes: Sequence[str] = (),
) -> str:
    """`notes` are sentences to go beneath the hands."""
    words, seats = rules.catalogue, position["seats"]
    below = wrap(" ".join(notes), _LETTERS_A_LINE)
    picture = Picture(WIDTH, HEIGHT + LINE * (len(seats) + len(below) + 2), "#f1e5c8", "#2c1f13")
    for facts in cities.values():
        for neighbour in facts["neighbours"]:
            _link(picture, facts["at"], cities[neighbour]["at"])
    for number, (city, facts) in enumerate(cities.items()):
        _city(picture, city, facts, position, has(state.bases, number))
    settled = tuple(rules.words.colour.listed(state.settled)) or "-"
    tracks = {"turn": state.turn, "damage": state.damage, "crises": state.crises, "deck": deck_size(state)}
    picture.write(
        14, HEIGHT + LINE, words.say("picture.tracks", settled=settled, **tracks), 15, "start", font_weight=700
    )
    for number, seat in enumerate(seats):
        hand = (None,) * seat["hand_size"] if seat["hand"] is None else tuple(seat["hand"])
        line = f"p{number + 1} {words.name(seat['role'])}: {', '.join(map(words.name, hand))}"
        picture.write(14, HEIGHT + LINE * (number + 2), ("▸ " if number == state.active else "") + line, 14, "start")
    for number, line in enumerate(below, start=len(seats) + 2):
        picture.write(14, HEIGHT + LINE * number, line, 14, "start", font_style="italic")
    return str(picture)
