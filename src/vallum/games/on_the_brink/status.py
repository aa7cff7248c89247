"""What is in force in a position of On the Brink, as sentences for the terminal's board and the notebook's picture."""

from collections.abc import Iterator
from itertools import takewhile

from vallum.engine.ruleset import Position
from vallum.games.on_the_brink.rules.notation import STRAIN_CARD
from vallum.games.on_the_brink.rules.state import StrainCard
from vallum.i18n.catalogue import Catalogue


def _of_strain(position: Position, words: Catalogue) -> Iterator[str]:
    if position["strain"] is None:
        yield words.say("status.no-strain")
        return
    yield words.say("status.strain", colour=position["strain"])
    if lasting := [card for card in position["strain_cards"] if STRAIN_CARD.read(card) >= StrainCard.CHRONIC_EFFECT]:
        yield words.say("status.lasting", cards=tuple(lasting))
    if position["strain_cubes_lost"]:
        yield words.say("status.cubes-lost", count=position["strain_cubes_lost"])
    if "government-interference" in lasting:
        strain = position["strain"]
        for number, seat in enumerate(position["seats"], start=1):
            city = seat["city"]
            if strain in position["cubes"].get(city, {}) and city not in position["treated"].get(strain, ()):
                yield words.say("status.held", seat=f"p{number}", city=city, colour=strain)


def status_sentences(position: Position, words: Catalogue) -> Iterator[str]:
    if position["virulent_strain"]:
        yield from _of_strain(position, words)
    for number, seat in enumerate(position["seats"], start=1):
        for colour, count in seat["samples"].items():
            yield words.say("status.samples", seat=f"p{number}", colour=colour, count=count)
    if position["travel_ban"]:
        yield words.say("status.travel-ban", seat=position["travel_ban"])
    if position["step"] in ("actions", "mobile-hospital"):
        if position["mobile_hospital"]:
            yield words.say("status.mobile-hospital")
        if position["special_orders"]:
            yield words.say("status.special-orders", seat=position["special_orders"])
    if due := position.get("pending", {}).get("mutation_events"):
        yield words.say("status.mutations-due", cards=tuple(due))
    if known := [group[0] for group in takewhile(lambda group: len(group) == 1, position["infection_deck"])]:
        yield words.say("status.known", cards=tuple(known))
