"""Two games that differ only in the cards hidden from a seat send that seat the same bytes, from first move to last."""

import json
import random
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from advisers import Quick

from vallum.core.errors import VallumError
from vallum.engine import hooks
from vallum.engine.codes import pack, unpack
from vallum.games.on_the_brink.rules.notation import WORDS
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import Verb
from vallum.jit.bits import bit, has
from vallum.service.routes.tutorials import why_at
from vallum.tables.advice import chance_for, hints_for
from vallum.tables.bot_moves import decide
from vallum.tables.online import lobby, pacer, pauses, playing, talking, view
from vallum.tables.online.requests import NewOnlineTable, Preferences
from vallum.tables.opening import new_table
from vallum.tables.presenting import presenter_of
from vallum.tables.requests import NewTable
from vallum.tables.scene import scene
from vallum.tables.viewer import one_screen

ROLES = ["dispatcher", "researcher", "contingency-planner", "operations-expert"]
BRINK = {
    "five": {"roles": ["epidemiologist", "researcher", "field-operative", "archivist", "troubleshooter"], "players": 5}
    | {"on_the_brink": True, "mutation": True, "virulent_strain": True},
    "every-event": {"roles": ["epidemiologist", "field-operative", "contingency-planner"], "hand_limit": 5}
    | {"on_the_brink": True, "strict_events": True, "events": list(WORDS.event.names.values())},
}
CARDS = list(WORDS.card.names.values())
SEEDED_CHANCE = hooks.seeded_chance


def note_deal(monkeypatch):
    """The Player cards that come up from now on, by the size of the deck."""
    deal = {}

    def seeded_chance(state, seed):
        verb, card, _, _ = unpack(code := SEEDED_CHANCE(state, seed))
        if verb in (Verb.DEAL, Verb.DRAW):
            deal[deck_size(state)] = card
        return code

    monkeypatch.setattr(hooks, "seeded_chance", seeded_chance)
    return deal


def deal_with(monkeypatch, deal, swaps):
    """From now on each of these Player cards comes up in the place of another."""

    def seeded_chance(state, seed):
        verb, _, _, _ = unpack(code := SEEDED_CHANCE(state, seed))
        card = deal.get(deck_size(state)) if verb in (Verb.DEAL, Verb.DRAW) else None
        return code if card is None else pack(verb, swaps.get(card, card))

    monkeypatch.setattr(hooks, "seeded_chance", seeded_chance)


def outcome_of(attempt, *arguments):
    try:
        return attempt(*arguments)
    except VallumError as problem:
        return f"{type(problem).__name__}: {problem}"


def some_move(rng, moves):
    """Every kind is as likely, so that cards are passed and Events played. Pawns are kept near each other."""
    verb = rng.choice(sorted({move.split()[0] for move in moves} - {"direct", "charter"} or {moves[0].split()[0]}))
    return rng.choice([move for move in moves if move.split()[0] == verb])


def whole_move(game, move):
    """With its payments, as the page sends it."""
    game, moves = game.copy(), [move]
    with suppress(VallumError):
        game.play(move)
        while not game.outcome and game.position()["step"] == "pay":
            moves.append(str(game.legal_moves()[0]))
            game.play(moves[-1])
    return moves


def guesses(rng):
    """Moves that a nosy player might type."""
    card, city, seat = rng.choice(CARDS), rng.choice(CARDS[:48]), f"p{rng.randint(1, 3)}"
    events = ["play one-quiet-night", "play forecast", f"play airlift {seat} {city}", f"play government-grant {city}"]
    events += [f"play {event}" for event in ("borrowed-time", "remote-treatment", "rapid-vaccine-deployment")]
    events += [f"play new-assignment {seat} medic", f"play special-orders {seat}", f"obtain {card} {seat}"]
    events += [f"play re-examined-research {seat} {city}", "recover atlanta", "release blue", "cure purple"]
    return [f"direct {city}", f"take {city} {seat}", f"take atlanta {seat}", f"discard {card}", "cure blue", *events]


class Online:
    def __init__(self, seed, bots, **own):
        options = {"game": "pandemic", "players": 3 + bots, "roles": ROLES[: 3 + bots], "first": "p1"}
        options |= {"bots": [None] * 3 + ["casual"] * bots, "seed": str(seed), "private_hands": True}
        self.options = options | own
        self.people = [f"p{seat + 1}" for seat in range(self.options["players"] - bots)]

    def open(self):
        table = lobby.open_lobby(NewOnlineTable(name="Ada", **self.options))
        for seat in self.people[1:]:
            table = lobby.hand_over(lobby.join(table, seat, seat.upper(), ()), seat, seat, "me", ())
        return lobby.start(table, "host")

    def person(self, seat):
        return "host" if seat == "p1" else seat

    def next_change(self, table, rng):
        """A function of the table, and the words in which it names cards."""
        room = view.scene(table, None, None, for_page=False)["room"]
        if room["questions"]:
            question = room["questions"][0]
            who, cards = self.person(question["seat"]), list(playing.cards_to_hand_over(table))
            card = rng.choice(cards) if cards and rng.random() < 0.5 else None
            reply = "no" if table.room.proposal and table.room.proposal.kind == "card" and not card else "yes"
            return lambda table: playing.reply(table, who, question["id"], reply, card), [card]
        if (seat := pauses.bot_due(table)) is not None:
            return lambda table: pacer._after(table, decide(table, Quick(), seat)), []
        who = self.person(rng.choice(self.people))
        if rng.random() < 0.05:
            wishes = Preferences(pauses=rng.choice(["none", "matters", "all"]))
            return lambda table: talking.set_preferences(table, who, wishes), []
        if pauses.window_may_close(table) and rng.random() < 0.8:
            return pauses.close_window, []
        if room["waiting_for"] and rng.random() < 0.9:
            who = self.person(room["waiting_for"][0])
        if rng.random() < 0.2:
            giver, verb = rng.choice(self.people), rng.choice([None, "obtain"])
            return lambda table: playing.ask_for_any_card(table, who, giver, verb), []
        offered = view.scene(table, who, None, for_page=False)["moves"] or ["end"]
        moves = whole_move(table.game, some_move(rng, offered))
        return lambda table: playing.play(table, who, moves), moves

    def sent(self, table, seat, rng):
        person, kinds = self.person(seat), [(False, False), (True, False), (True, True)]
        for for_page, suggesting in kinds:
            yield view.scene(table, person, table.stored.revision - 1, for_page=for_page, suggesting=suggesting)
        yield pauses.bot_due(table), pauses.window_may_close(table), pacer._delay(table)
        for move in rng.sample(guesses(rng), 5) if seat else ():
            for attempt in (playing.play, talking.suggest):
                after = outcome_of(attempt, table, person, [move])
                yield after if isinstance(after, str) else view.scene(after, person, None, for_page=False)["room"]


class OneScreen(Online):
    def open(self):
        return new_table(NewTable(**self.options), None, ())

    def next_change(self, table, rng):
        if asking := table.stored.talk.asking:
            return lambda table: table.answer("host", "yes"), list(asking.things)
        if (seat := table.bot_due) is not None:
            return lambda table: table.after_bot(decide(table, Quick(), seat)), []
        look = table.deciding if rng.random() < 0.8 else rng.choice(self.people)
        codes = one_screen(table, look).moves()
        offered = list(map(table.game.rules.notation.write, codes)) or ["end"]
        moves = whole_move(table.game, some_move(rng, offered))
        return lambda table: one_screen(table, look).play(moves), moves

    def sent(self, table, seat, rng):
        yield scene(table, after=table.stored.revision - 1, look=seat)
        for move in rng.sample(guesses(rng), 5):
            after = outcome_of(one_screen(table, seat).play, [move])
            yield after if isinstance(after, str) else after.stored.revision


def play_on(place, rng, most):
    """The changes that were granted, the table before each and after the last, and the cards that they named."""
    changes, tables, named = [], [place.open()], set()
    for _ in range(most * 3):
        change, words = place.next_change(tables[-1], rng)
        after = outcome_of(change, tables[-1])
        if isinstance(after, str):
            continue
        if not after.playing or len(changes) == most:
            break
        changes.append(change)
        tables.append(after)
        named |= {word for each in words if each for word in each.split()[:2] if not each.startswith("drive")}
    return changes, tables, named


def other_cards(people, tables, seat, named, rng):
    """A shuffle of the cards that stayed in the deck or in another person's hand, and that no move named."""
    states = [table.game.state for table in tables]
    others = [place for place, other in enumerate(people) if other != seat]
    hidden = [
        card
        for card, name in WORDS.card.names.items()
        if name not in named
        and all(has(sum((it.unseen, it.unseen_events, *(it.hands[n] for n in others))), card) for it in states)
    ]
    return dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))


def everything_sent(place, tables, seat):
    rng, seen = random.Random(0), bit(int(seat[1]) - 1) if seat else 0
    for number, table in enumerate(tables):
        table = replace(table, stored=replace(table.stored, id="table"))  # noqa: PLW2901
        view._made_for.cache_clear()
        yield from place.sent(table, seat, rng)
        yield presenter_of(table.game.name).odds(table.game) if number % 10 == 0 else None
        if seat and number % 20 == 10 and table.game.name == "pandemic":
            yield hints_for(Quick(), table, seen=seen), chance_for(Quick(), table, seen=seen)
    for step in range(len(table.game.steps)):
        yield [
            getattr(answer, "body", answer)
            for answer in (outcome_of(why_at, table, step, 0), outcome_of(why_at, table, step, 1))
        ]


@pytest.mark.parametrize("kind", [Online, OneScreen])
@pytest.mark.parametrize(
    ("seed", "seat", "bots"), [(1, "p1", 0), (2, "p2", 0), (3, None, 0), (4, "p3", 1), (5, "p1", 1)]
)
@pytest.mark.slow
def test_other_hidden_cards_send_the_same_bytes(monkeypatch, kind, seed, seat, bots):
    check_same_bytes(monkeypatch, kind(seed, bots), seed, seat)


@pytest.mark.parametrize("kind", [Online, OneScreen])
@pytest.mark.parametrize(("seed", "seat", "setup"), [(1, "p1", "five"), (2, "p5", "five"), (3, "p2", "every-event")])
@pytest.mark.slow
def test_so_they_do_in_on_the_brink(monkeypatch, kind, seed, seat, setup):
    check_same_bytes(monkeypatch, kind(seed, 0, **BRINK[setup]), seed, seat)


def check_same_bytes(monkeypatch, place, seed, seat):
    monkeypatch.setattr(time, "time", lambda: 0)
    place.open()  # which imports the game's rules while their hook is still there
    rng, deal = random.Random(seed), note_deal(monkeypatch)
    changes, tables, named = play_on(place, rng, 60)
    sent = [json.dumps(each, default=repr) for each in everything_sent(place, tables, seat)]

    deal_with(monkeypatch, deal, other_cards(place.people, tables, seat, named, rng))
    twins = [place.open()]
    for change in changes:
        twins.append(change(twins[-1]))
    assert twins[-1].game.state.turn > 2
    assert twins[-1].game.position()["seats"] != tables[-1].game.position()["seats"]
    for first, second in zip(sent, everything_sent(place, twins, seat), strict=True):
        assert first == json.dumps(second, default=repr)
