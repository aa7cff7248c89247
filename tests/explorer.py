"""Seeded play that reaches what random play never would: wins, every Event, the seventh base, an empty deck."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from itertools import cycle, product

import matches

import vallum
from vallum.engine.registry import rules_of
from vallum.games.on_the_brink.rules.notation import STRAIN_CARD
from vallum.games.pandemic.rules.board import COLOUR_IDS
from vallum.games.rome_must_fall.rules.sheet import built_in_text

GAMES = ["pandemic", "fall-of-rome", "rome-must-fall"]


@dataclass(frozen=True)
class Playthrough:
    start: vallum.Game
    moves: tuple[str, ...]

    def moments(self):
        """The same game object, at every moment of the playthrough, with the move that comes next (or None)."""
        game = self.start.copy()
        for move in self.moves:
            yield game, move
            game.play(move)
        yield game, None

    def end(self):
        *_, (game, _) = self.moments()
        return game


def family(notation):
    words = notation.split()
    head = words[:2] if words[0] in ("play", "glory", "end") else words[:1]
    flags = [word for word in words if word in ("corrupt", "free", "treasury", "samples")]
    if words[0] in ("march", "sail") and len(words) > 3:
        flags.append("barbarians")
    if words[0] in ("drive", "direct", "charter", "shuttle") and len(words) > 2:
        flags.append("other")
    return " ".join(head + flags)


def _deal(rng, cards, count):
    rng.shuffle(cards)
    return [cards.pop() for _ in range(min(count, len(cards)))]


def _rich_table(rng, name, seats, roles):
    """Full hands, crowded cities and short decks."""
    words = rules_of(name).words
    cities = list(words.city.names.values())
    colours = [colour for colour in words.colour.names.values() if colour != "purple"]
    cards, events = words.card.listed(words.city_cards), words.card.listed(words.events)
    home = rng.sample(cities, 2)
    table = [{"role": role, "city": rng.choice(home), "hand": []} for role in rng.sample(roles, seats)]
    cubes = {}
    for city in rng.sample(cities, rng.choice([1, 3, 6])) + home:
        for colour in rng.sample(colours, rng.choice([1, 1, 2])):
            if sum(counts.get(colour, 0) for counts in cubes.values()) <= 11:
                cubes.setdefault(city, {})[colour] = rng.randint(1, 3)
    bases = list(dict.fromkeys([home[0], *rng.sample(cities, 6)]))[: rng.choice([1, 5, 6, 6])]
    return table, cubes, bases, cards, events


def _decks(rng, name, cards, crisis, threat):
    threats = list(rules_of(name).words.threat.names.values())
    left = rng.choice([3, 9, 30])
    return {
        "discard": _deal(rng, cards, max(3, len(cards) - left)),
        "piles": [{"cards": size, crisis: True} for size in rng.choice([[1, 1, 2], [2], []]) if len(cards) > 1],
        f"{threat}_removed": _deal(rng, threats, rng.choice([0, 0, 0, 0, 41, 44, 49])),
        f"{threat}_discard": _deal(rng, threats, 4),
        f"{threat}_deck": [_deal(rng, threats, size) for size in (1, 2)],
    }


def _pandemic_position(rng, name="pandemic"):
    from vallum.games.pandemic.rules.board import DATA

    roles = list(rules_of(name).words.role.names.values())
    seats, cubes, stations, cards, events = _rich_table(rng, name, rng.randint(2, 4), roles)
    colours = rng.sample(["blue", "yellow", "black", "red"], 4)
    for seat, colour in zip(seats, colours, strict=False):
        suit = [card for card in cards if DATA["cities"][card]["colour"] == colour and card != seat["city"]]
        seat["hand"] = _deal(rng, suit, rng.randint(3, 6)) + [card for card in cards if card == seat["city"]]
        cards = [card for card in cards if card not in seat["hand"]]
        seat["hand"] += _deal(rng, events, rng.randint(0, 2))
    cured = colours[rng.randint(1, 4) :]
    for seat in seats:
        for colour in cured if seat["role"] == "medic" else []:
            cubes.get(seat["city"], {}).pop(colour, None)
    decks = _decks(rng, name, cards, "epidemic", "infection")
    decks["discard"] += events
    eradicated = [colour for colour in cured if not any(colour in counts for counts in cubes.values())]
    board = {"cubes": cubes, "stations": stations, "cured": cured, "eradicated": eradicated}
    return {"game": name, "seats": seats, "outbreaks": rng.choice([0, 6]), **board, **decks}


def _brink_position(rng):
    """One of those, with both challenges under way."""
    position = _pandemic_position(rng, "on-the-brink") | {"mutation": True, "virulent_strain": True}
    seats, cubes, words = position["seats"], position["cubes"], rules_of("on-the-brink").words
    if len(position["cured"]) == 3 and rng.random() < 0.5:
        cubes.setdefault("santiago", {})["purple"] = 1
    for city in [card for seat in seats for card in seat["hand"][:1] if card in words.city.names.values()][:2]:
        cubes.setdefault(city, {})["purple"] = rng.randint(1, 2)
    if rng.random() < 0.2:
        position["cubes"] = cubes = {city: {**counts, "purple": 0} for city, counts in cubes.items()}
        position["cured"], position["eradicated"] = [*position["cured"], "purple"], [*position["eradicated"], "purple"]
    for seat in seats:
        if seat["role"] == "field-operative":
            seat["samples"] = dict.fromkeys(words.colour.names.values(), 3)
    if epidemics := rng.choice([0, 2, 4]):
        cards = rng.sample(list(STRAIN_CARD.names.values()), epidemics)
        strain = rng.choice([*COLOUR_IDS, *(colour for colour in position["eradicated"] if colour != "purple")])
        position |= {"epidemics": epidemics, "strain_cards": cards, "strain": strain}
    position["infection_removed"] = [card for card in position["infection_removed"] if "mutation" not in card]
    return position


def _brink_starts(rng):
    """Every number of players under every set of challenges, with each house rule and each difficulty in turn."""
    house_rules = [{}, {"strict_events": True}, {"hand_limit": 5}, {"events": []}, {"events": ["remote-treatment"]}]
    levels = [{"difficulty": "standard"}, {"difficulty": "legendary"}, {"epidemics": 1}]
    settings = product(range(2, 6), (False, True), (False, True))
    for (players, strain, mutation), house, level in zip(settings, cycle(house_rules), cycle(levels), strict=False):
        options = {"players": players, "virulent_strain": strain, "mutation": mutation, **house, **level}
        yield matches.new_game("pandemic", on_the_brink=True, manual=True, seed=rng.getrandbits(32), **options), []


def _rome_position(rng):
    solitaire, caput_mundi = rng.random() < 0.25, rng.random() < 0.25
    roles = [role for role in rules_of("fall-of-rome").words.role.names.values() if not solitaire or role != "mercator"]
    seats, cubes, forts, cards, events = _rich_table(rng, "fall-of-rome", 3 if solitaire else rng.randint(2, 5), roles)
    if solitaire:
        events.remove("do-ut-des")
    for seat in seats[: 1 if solitaire else None]:
        colour = rng.choice(cards).partition("/")[2]
        suit = [card for card in cards if card.endswith(colour) or card.startswith(seat["city"])]
        seat["hand"] = _deal(rng, suit, rng.randint(1, 6))
        cards = [card for card in cards if card not in seat["hand"]]
        seat["hand"] += _deal(rng, events, rng.randint(0, 3))
    treasury = [card for card in cards if card.startswith(seats[0]["city"])] if solitaire else None
    cards = [card for card in cards if card not in (treasury or [])]
    hostile = next(iter(cubes[seats[0]["city"]]))
    legions = {seat["city"]: rng.choice([2, 5, 8]) for seat in seats if not (caput_mundi and seat["city"] == "roma")}
    return {
        "game": "fall-of-rome",
        "seats": seats,
        "cubes": cubes,
        "forts": forts,
        "legions": legions,
        "allies": [
            colour
            for colour in ("orange", "black", "green", "white", "blue")
            if colour != hostile and rng.random() < 0.5
        ],
        "decline": rng.choice([0, 0, 6]),
        "hidden_events": min(2, len(events)),
        "treasury": treasury,
        "caput_mundi": caput_mundi,
        **_decks(rng, "fall-of-rome", cards, "revolt", "barbarian"),
    }


def short_sheet(rng):
    sheet = json.loads(built_in_text())
    rng.shuffle(sheet["trackers"])
    for tracker in sheet["trackers"]:
        tracker["timeline"] = [rng.choice([0, 0, 1, 2]) for _ in range(12)]
        track = "path" if "path" in tracker else "raids"
        tracker[track] = rng.sample(tracker[track], 2)
    return sheet


def _dice_position(rng):
    position = {"game": "rome-must-fall", "turn": rng.randint(9, 12), "cubes": rng.randint(0, 5)}
    position |= {"red_dice": rng.randint(0, 3), "fires": rng.randint(0, 2), "lost": {"franks": 2, "huns": 1}}
    return position | ({"sheet": short_sheet(rng)} if rng.random() < 0.5 else {})


def _starts(name, rng):
    rules = rules_of(name)
    if name == "pig":  # plain starts have to reach all of it
        for difficulty in [*rules.difficulties.names.values()] * 300:
            yield matches.new_game(name, manual=True, difficulty=difficulty, seed=rng.getrandbits(32)), []
        return
    if name == "on-the-brink":
        yield from _brink_starts(rng)
    elif rules.spec.has_cards:
        events = list(rules.words.event.names.values())
        for players in rules.players[:2]:
            house_rules = {"hand_limit": players + 4, "events": events[-3:], rules.crises_option: 2}
            yield matches.new_game(name, manual=True, players=players, seed=players, **house_rules), []
    for players in () if name == "on-the-brink" else rules.players:
        for difficulty in rules.difficulties.names.values():
            for variant in (False, True):
                options = {"players": players, "difficulty": difficulty, "seed": rng.getrandbits(32)}
                if variant and name == "rome-must-fall":
                    options["sheet"] = short_sheet(rng)
                elif variant:
                    options |= {"caput_mundi": True} if name == "fall-of-rome" else {"first": "p2"}
                yield matches.new_game(name, manual=True, **options), []
    if rules.spec.base_name == "pandemic":  # Chicago and Lima are the only cities of one size
        opening = "paris essen milan cairo delhi tokyo osaka seoul lagos"
        hands = "chicago essen milan osaka lima algiers sydney atlanta"
        tie = [f"infect {city}" for city in opening.split()] + [f"deal {card}" for card in hands.split()]
        yield matches.new_game(name, manual=True, seed=0), tie
    makers = {"fall-of-rome": _rome_position, "rome-must-fall": _dice_position, "on-the-brink": _brink_position}
    make = makers.get(name, partial(_pandemic_position, name=name))
    for _ in range({"fall-of-rome": 160, "on-the-brink": 120}.get(name, 70)):
        yield matches.from_position(make(rng), manual=True, seed=rng.getrandbits(32)), []


@cache
def playthroughs(name):
    """Each decision favours the kinds of move that have been made least."""
    rng, made, found = random.Random(name), Counter(), []
    for start, moves in _starts(name, rng):
        game = start.copy()
        for move in moves:
            game.play(move)
        while not game.outcome:
            if chances := game.chances():
                (move,) = rng.choices(list(chances), list(chances.values()))
            else:
                families = {}
                for legal in map(str, game.legal_moves()):
                    families.setdefault(family(legal), []).append(legal)
                (chosen,) = rng.choices(list(families), [1 / (1 + made[each]) for each in families])
                made[chosen] += 1
                move = rng.choice(families[chosen])
            game.play(move)
            moves.append(move)
        found.append(Playthrough(start, tuple(moves)))
    return found


def moments(name):
    for playthrough in playthroughs(name):
        yield from playthrough.moments()


def varied_moments(name, each=3):
    """A few moments of every kind: for each prompt, and for each kind of move about to be made."""
    seen = Counter()
    for game, move in moments(name):
        kind = (game.prompt.key, move and family(move))
        seen[kind] += 1
        if move and (seen[kind] <= each or seen[kind] % 97 == 0):
            yield game, move
