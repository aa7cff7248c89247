"""Positions in which one idea is plainly right."""

import matches

BLACK = ["algiers", "baghdad", "cairo", "chennai", "delhi"]


def pandemic(seats, **fields):
    return matches.from_position({"game": "pandemic", "seats": seats, **fields}, seed=1)


def last_turn(seats, **fields):
    """Only black is left to cure, and the Player deck is empty."""
    cured = ["blue", "yellow", "red"]
    return pandemic(seats, **{"cured": cured, "eradicated": cured, "unseen": [], **fields})


def needs_a_card():
    """The first seat wins by taking Delhi from the second, and in no other way."""
    seats = [
        {"role": "medic", "city": "kolkata", "hand": BLACK[:4]},
        {"role": "dispatcher", "city": "delhi", "hand": ["delhi"]},
    ]
    return last_turn(seats, stations=["kolkata"])


def needs_a_lift(holder):
    """The first seat holds the cure, far from the station, and somebody holds Airlift."""
    seats = [
        {"role": "medic", "city": "santiago", "hand": list(BLACK)},
        {"role": "researcher", "city": "lima", "hand": []},
    ]
    seats[holder]["hand"].append("airlift")
    return last_turn(seats, stations=["tokyo"])


def needs_dispatching():
    """One more turn follows this one. The second seat can cure in it only if it is first brought toward Tokyo."""
    seats = [{"role": "dispatcher", "city": "tokyo", "hand": []}, {"role": "medic", "city": "santiago", "hand": BLACK}]
    return last_turn(seats, stations=["tokyo"], unseen=["paris", "essen"])


def on_the_brink(holder):
    """Seven outbreaks, and the next Infection card makes the eighth; but somebody holds One Quiet Night."""
    seats = [{"role": "scientist", "hand": []}, {"role": "medic", "city": "lima", "hand": []}]
    seats[holder]["hand"].append("one-quiet-night")
    return pandemic(seats, actions=0, outbreaks=7, cubes={"santiago": {"yellow": 3}}, infection_deck=[["santiago"]])


def between_two_cards(holder=0):
    """The second Infection card will make the eighth outbreak, unless the Quarantine Specialist is lifted near it."""
    seats = [{"role": "scientist", "hand": []}, {"role": "quarantine-specialist", "city": "tokyo", "hand": []}]
    seats[holder]["hand"].append("airlift")
    cubes, deck = {"santiago": {"yellow": 3}}, [["paris"], ["santiago"]]
    game = pandemic(seats, actions=0, outbreaks=7, cubes=cubes, infection_deck=deck, unseen=BLACK)
    game.play("end")
    game.play("continue")
    return game


def needs_more_time():
    """The last alliance lies three actions beyond the last turn's one, so only the corrupt Carpe Diem reaches it."""
    hand = ["carnuntum/blue", "aquileia/blue", "sinope/blue", "carpe-diem"]
    position = {
        "game": "fall-of-rome",
        "seats": [
            {"role": "consul", "city": "eburacum", "hand": hand},
            {"role": "mercator", "city": "tingi", "hand": []},
        ],
        "actions": 1,
        "allies": ["orange", "black", "green", "white"],
        "cubes": {"lugdunum": {"blue": 3}},
        "unseen": [],
        "hidden_events": 0,
    }
    return matches.from_position(position, seed=1)
