"""What a table's bots decide, each from the hands that it may see."""

from dataclasses import replace

from vallum.coach.partners import Decision
from vallum.coach.searcher import Searcher
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit
from vallum.tables.errors import RefusedError
from vallum.tables.presenting.presenter import option
from vallum.tables.privacy import moves_of, of_one_verb, takes_from
from vallum.tables.table import WORDS, Table
from vallum.tables.types.presenter import CardsOnOffer
from vallum.tables.viewer import hands_seen_by_bot


def decide(table: Table, adviser: Searcher, seat: int) -> Decision:
    """For the bot that is due. At a private table's window, that stands for all the bots."""
    game, partners, talk = table.game, table.partners, table.stored.talk
    if not table.is_private:
        return partners.decide(adviser, game, talk, seat)
    if not game.at_window:
        return partners.decide(adviser, game, talk, seat, seen=hands_seen_by_bot(table, seat))
    for holder in (each for each in partners.bots if moves_of(game, bit(each), bit(each))):
        decision = partners.decide(adviser, game, talk, holder, seen=hands_seen_by_bot(table, holder))
        if decision.talk.asking or decision.moves not in ([], ["continue"]):
            return decision
    return Decision([], replace(talk, passed=True))


def after_bots(table: Table, adviser: Searcher, *, one_move: bool) -> Table:
    """One revision later. Unless `one_move`, the bots go on until a person, a card or a die is wanted."""
    later = table
    while (seat := later.bot_due) is not None and (later is table or not (one_move or later.bot_should_wait)):
        later = later.after_bot(decide(later, adviser, seat))
    stored = replace(later.stored, revision=table.stored.revision + 1)
    return Table(stored, later.game, len(table.game.steps))


def cards_on_offer(table: Table, person: str, seat: str, verb: str | None = None) -> CardsOnOffer:
    """A bot that is asked for a card shows the asker those that they could take now."""
    place = next((place for place in table.partners.bots if SEAT[place] == seat), None)
    if place is None or table.require_playing().deciding not in table.seats_of(person):
        raise RefusedError(WORDS.say("table.no-bot-to-ask"))
    takes = of_one_verb(table.game, takes_from(table.game, place), verb)
    options = [option(table.game.rules, code) for code in takes]
    return {"revision": table.stored.revision, "options": options}
