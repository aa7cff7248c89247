"""Nothing that is sent during a private game depends on a hand that its reader may not see."""

import json
import random
from contextlib import ExitStack, suppress

import pytest
from friends import Friend, gather

ROLES = ["researcher", "dispatcher", "contingency-planner"]
OF_PLAYER_CARDS = ("card", "hand", "spends", "discard", "moves")


def some_move(rng, moves):
    """Every kind is as likely, so that cards are passed and Events played."""
    verb = rng.choice(sorted({move.split()[0] for move in moves}))
    return rng.choice([move for move in moves if move.split()[0] == verb])


def cards_named(data, key=""):
    """The Player cards that a message names. A city's name alone is no card, as the whole map is public."""
    if isinstance(data, dict):
        if data.get("kind") in ("card-turned", "bottom-turned", "revealed", "put-back", "banished"):
            return
        if data.get("verb") in ("order", "play resilient-population"):
            return  # those are Infection cards
        if data.get("ask"):
            return  # the card of the city can be asked for, whoever holds it
        if data.get("kind") in ("drew", "dealt", "passed"):
            yield data["text"].lower().replace(" ", "-").replace("ã", "a")
        yield from data.get("events", ())
        for name, value in data.items():
            yield from cards_named(value, name)
    elif isinstance(data, list):
        for each in data:
            yield from cards_named(each, key)
    elif isinstance(data, str) and key == "moves":
        verb, *rest = data.split()
        yield from rest[:1] if verb in ("direct", "give", "take", "discard", "pay", "play", "plan") else ()
    elif isinstance(data, str) and key in OF_PLAYER_CARDS:
        yield data


@pytest.mark.parametrize("page", [False, True])
def test_all_that_is_sent_in_a_whole_private_game_holds_no_hidden_card(server, page):
    options = {"private_hands": True, "roles": ROLES, "seed": "987654321"}
    friends, rng = gather(server, 3, page=page, **options), random.Random(page)
    for friend in friends:
        friend.does("preferences", pauses="all")
    readers = [*friends, Friend(server, friends[0].table, page=page)]
    known, seen_own = [set() for _ in readers], 0
    with ExitStack() as stack:
        sockets = [stack.enter_context(each.listening()) for each in readers]
        while not (game := server.stored_game(friends[0].table)).outcome:
            hands = [set(seat["hand"]) for seat in game.position()["seats"]]
            scenes = [each.scene for each in readers]
            if (
                any(scene["revision"] != scenes[0]["revision"] for scene in scenes)
                or server.stored_game(friends[0].table).position() != game.position()
            ):
                continue
            for place, (reader, socket) in enumerate(zip(readers, sockets, strict=True)):
                # A card that the reader has held, or that lay in the discards, was theirs to see.
                known[place] |= {*game.position()["discard"], *(hands[place] if place < 3 else ())}
                hidden = set().union(*hands) - known[place]
                sent = [scenes[place], reader.get("odds").json()["cities"], reader.get("chat").json()]
                with suppress(TimeoutError):
                    while True:
                        sent.append(json.loads(socket.recv(0)))
                named = list(cards_named(sent))
                assert [card for card in hidden if any(card in each for each in named)] == []
                assert options["seed"] not in json.dumps(sent)
                seen_own += place < 3 and all(card in named for card in hands[place])
            assert readers[-1].get("record").status_code == readers[-1].get("replay/0").status_code == 400
            room, legal = scenes[0]["room"], game.legal_moves()
            mover = Friend(server, friends[0].table, friends[int((room["waiting_for"] or ["p1"])[0][1]) - 1].key)
            if room["questions"]:
                known[int(room["questions"][0]["seat"][1]) - 1] |= hands[int(legal[0].seat[1]) - 1]
                mover.replies("yes")
            elif room["waiting_for"]:
                mover.post("moves", moves=[some_move(rng, mover.scene["moves"] or ["continue"])])
    assert game.state.turn > 4
    assert seen_own > 60
