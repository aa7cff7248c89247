"""What each clause about Pandemic or Fall of Rome claims."""

from review_truth.clauses import Clauses
from review_truth.lines import board_of

EVENT = ("event-played", "corrupt-event-played")


class CardClauses(Clauses):
    def __init__(self, name, played, better):
        super().__init__(name, played, better)
        self.board, self.is_roman = board_of(name), name == "fall-of-rome"
        self.settled, self.bases = ("allies", "forts") if self.is_roman else ("cured", "stations")

    def colour_of(self, card):
        return card.partition("/")[2] if self.is_roman else self.board["cities"].get(card, {}).get("colour")

    def price(self, position, seat, colour):
        return self.board["tribes"][colour]["alliance_cost"] if self.is_roman else 5 - (seat["role"] == "scientist")

    def lacking(self, position, colour):
        """By seat."""
        prices = [self.price(position, seat, colour) for seat in position["seats"]]
        hands = [position["seats"][0]] * 3 if position.get("treasury") is not None else position["seats"]
        held = [sum(self.colour_of(card) == colour for card in seat["hand"]) for seat in hands]
        return [max(0, price - count) for price, count in zip(prices, held, strict=True)]

    def left(self, city, colour=None):
        """The cubes that the played turn leaves, if no later move of it removes any."""
        cubes = self.played.end["cubes"].get(city, {})
        if self.played.is_complete and not self.played.facts("cubes-removed", later=True, city=city):
            return cubes.get(colour, 0) if colour else sum(cubes.values())
        return None

    def legions(self, city):
        """In each line, if it is complete, and if no later move of the played turn changes their number."""
        later = self.played.facts("legions-added", "legions-moved", later=True)
        if any(city in (each["city"], each.get("origin")) for each in later):
            return [None, None]
        return [line.end["legions"].get(city, 0) if line.is_complete else None for line in (self.played, self.better)]

    def only_better(self, *kinds, **wanted):
        return self.better.facts(*kinds, **wanted) and not self.played.facts(*kinds, **wanted)

    def misses_win(self):
        return self.better.outcome.won and not (self.played.outcome and self.played.outcome.won)

    def risks_win(self):
        return self.better.outcome.won and self.played.facts("die-rolled", "revealed", "drew")

    def loses(self, reason):
        return self.played.at_end.outcome.reason == reason and not self.played.outcome.won and not self.better.outcome

    def unused(self, count):
        return count and self.played.facts("actions-ended", unused=count)

    def corrupt(self, card):
        return self.played.facts(EVENT[1], card=card) and not self.better.facts(EVENT[1], card=card)

    def not_corrupt(self, card):
        return self.played.facts(EVENT[0], card=card) and self.better.facts(EVENT[1], card=card)

    def plays(self, card):
        return len(self.played.facts(*EVENT, card=card)) > len(self.better.facts(*EVENT, card=card))

    def holds_back(self, card):
        return self.only_better(*EVENT, card=card)

    def delays(self, card):
        return self.better.facts(*EVENT, card=card) and self.played.facts(*EVENT, card=card)

    def unstored(self, card):
        return self.only_better("event-stored", card=card)

    def banishes(self, card, other):
        return self.played.facts("banished", card=card) and self.only_better("banished", card=other)

    def orders(self, card, place, best):
        ours, theirs = self.played, self.better
        return ours.facts("put-back", card=card, place=place) and theirs.facts("put-back", card=card, place=best)

    def no_consulting(self):
        return "consult" in self.better.notations and "consult" not in self.played.notations

    def late_consulting(self):
        ours, theirs = self.played.notations, self.better.notations
        return "consult" in ours and "consult" in theirs and ours.index("consult") > theirs.index("consult")

    def draws_two(self):
        return "end" in self.played.notations and "end 3" in self.better.notations

    def card(self, how):
        card = how.args["card"]
        return self.holds_good(how) and any(card in seat["hand"] for seat in self.better.end["seats"])

    def other_card(self, how, other):
        return self.holds_good(how) and self.only_better("discarded", "returned", card=other)

    def keeps(self, card):
        return self.only_better("discarded", card=card) and f"discard {card}" in self.better.notations

    def just(self, how):
        return self.holds_good(how)

    def and_so(self, how, result):
        return how.args["origin"] == result.args["city"] and self.holds_good(how) and self.holds_good(result)

    def uneradicated(self, colour):
        return self.only_better("eradicated", colour=colour)

    def unsettled(self, colour):
        return self.only_better("settled", colour=colour)

    def breaks(self, how, colour):
        ever_held = any(not min(self.lacking(step.before, colour)) for step in self.played.steps[: self.played.length])
        is_broken = min(self.lacking(self.played.end, colour)) and colour not in self.played.end[self.settled]
        return ever_held and is_broken and self.colour_of(how.args["card"]) == colour and self.holds_good(how)

    def short(self, how, colour, count, best):
        figures = [min(self.lacking(line.end, colour)) for line in (self.played, self.better)]
        is_open = colour not in self.played.end[self.settled] and self.colour_of(how.args["card"]) == colour
        return is_open and figures == [count, best] and count > best and self.holds_good(how)

    def incomplete(self, best, **args):
        return not best and self.short(best=best, **args)

    def is_likely(self, chance, strikes):
        """The chance of any of several cards is at least that of each, and at most their sum."""
        odds = [card.from_top for card in self.played.at_end.odds().cards.values() if strikes(card.effect)]
        is_current = self.played.end["turn"] == self.played.start["turn"] and not self.played.facts(*EVENT, later=True)
        return is_current and odds and max(odds) - 1e-9 <= chance <= min(1, sum(odds)) + 1e-9

    def danger(self, city, chance):
        is_open = not self.is_roman or not self.legions(city)[0]
        return is_open and self.is_likely(chance, lambda effect: effect.overflows[:1] == (city,))

    def fatal(self, city, chance):
        return self.is_likely(chance, lambda effect: effect.overflows[:1] == (city,) and effect.loses)

    def roma_reached(self, chance):
        return self.is_likely(chance, lambda effect: effect.turned_away and not effect.overflows)

    def cubes(self, city, colour, count, best):
        return self.left(city, colour) == count > best == self.better.end["cubes"].get(city, {}).get(colour, 0)

    def no_base(self, city):
        return self.only_better("base-added", city=city)

    def other_base(self, city, other):
        return self.played.facts("base-added", city=city) and self.no_base(other)

    def moves_base(self, city, other):
        return self.played.facts("base-removed", city=city) and self.only_better("base-removed", city=other)

    def far(self, seat, city, other, goal, count, best):
        found = []
        for line in (self.played, self.better):
            pawn = line.end["seats"][int(seat[1]) - 1]
            found += [line.is_complete, pawn["city"], self.steps(line.end, pawn, self.holds_good(goal, line.end, seat))]
        stays = not self.played.facts("pawn-moved", later=True, seat=seat)
        return stays and count > best and found == [True, city, count, True, other, best]

    def away(self, best, **args):
        return not best and self.far(best=best, **args)

    def steps(self, position, pawn, goals):
        cities, ring = self.board["cities"], {pawn["city"]}
        ports = {city for city in cities if pawn["role"] == "praefectus-classis" and cities[city]["port"]}
        linked = ports if self.is_roman else set(position["stations"])
        for count in range(len(cities)):
            if ring & set(goals):
                return count
            ring |= {near for city in ring for near in cities[city]["neighbours"]} | (
                linked if ring & linked else set()
            )
        return None

    def goal_base(self, position, _):
        return position[self.bases]

    def goal_pawn(self, position, _, seat):
        return [position["seats"][int(seat[1]) - 1]["city"]]

    def goal_crowded(self, position, _, count):
        return [city for city, cubes in position["cubes"].items() if max(cubes.values()) >= count]

    def goal_cubes(self, position, _, city, count):
        return [city] if self.left(city) == count else []

    def goal_set(self, position, seat, colour):
        if self.lacking(self.played.end, colour)[int(seat[1]) - 1] or colour in self.played.end[self.settled]:
            return []
        return (
            [city for city, cubes in position["cubes"].items() if colour in cubes]
            if self.is_roman
            else position["stations"]
        )

    def goal_meeting(self, position, mover, city, giver, seat, colour):
        card = f"{city}/{colour}" if self.is_roman else city
        is_held = card in self.played.end["seats"][int(giver[1]) - 1]["hand"] and self.colour_of(card) == colour
        is_wanted = (
            self.lacking(self.played.end, colour)[int(seat[1]) - 1] and colour not in self.played.end[self.settled]
        )
        return [city] if is_held and is_wanted and giver != seat and mover in (giver, seat) else []

    def battles(self, city):
        return [line.facts("battle-began", city=city) for line in (self.played, self.better)]

    def dice(self, city, count, best):
        ours, theirs = ([each["count"] for each in battles] for battles in self.battles(city))
        return count != best and count in ours and best in theirs

    def no_battle(self, city, count):
        return self.only_better("battle-began", city=city) and self.left(city) == count > 0

    def stops_fighting(self, city, count):
        ours, theirs = self.battles(city)
        return 0 < len(ours) < len(theirs) and self.left(city) == count > 0

    def withdraws(self, city, other, count):
        leaving = self.played.facts("pawn-moved", origin=city, city=other, seat=self.played.start["active"])
        return leaving and self.stops_fighting(city, count)

    def fought(self, city, count):
        ours, theirs = self.battles(city)
        return len(ours) > len(theirs) and count in [sum(each["before"]["cubes"][city].values()) for each in ours]

    def needless_battle(self, city, count):
        return self.better.is_complete and self.fought(city, count)

    def early_battle(self, city, count):
        return self.fought(city, count)

    def detour(self, city, count, best):
        ours, theirs = (
            [each["before"]["actions"] - (each["verb"] == "battle") for each in battles]
            for battles in self.battles(city)
        )
        return count < best and count in ours and best in theirs

    def few_legions(self, count, best):
        raised = [
            sum(each["count"] for each in line.facts("legions-added") if not each["by_dice"] and not is_hit(each))
            for line in (self.played, self.better)
        ]
        return raised == [count, best] and count < best

    def no_legions(self, count, best):
        return not count and self.few_legions(count, best)

    def garrison(self, city, count, best):
        return self.legions(city) == [count, best] and count < best

    def unguarded(self, city, best, chance):
        return self.garrison(city, 0, best)

    def invaded(self, city, best, chance):
        return self.garrison(city, 0, best) and self.is_likely(chance, lambda effect: effect.city == city)

    def ambush(self, city, count):
        end = self.played.end
        return self.legions(city)[0] == count > 1 and city not in end["forts"] + [each["city"] for each in end["seats"]]

    def alone(self, seat, city, best):
        ours, theirs = (line.end["seats"][int(seat[1]) - 1]["city"] for line in (self.played, self.better))
        return ours == city and self.legions(ours)[0] == 0 and self.legions(theirs)[1] == best > 0

    def spends(self, card, *verbs):
        return any(each["verb"] in verbs for each in self.played.facts("discarded", card=card))

    def travels(self, verb, card, city, seat):
        arrivals = self.played.facts("pawn-moved", city=city, seat=seat)
        return self.spends(card, verb) and any(each["verb"] == verb for each in arrivals)

    def how_direct(self, card, city, seat):
        return seat == self.played.start["active"] and self.how_dispatch(card, city, seat)

    def how_dispatch(self, card, city, seat):
        return card == city and self.travels("direct", card, city, seat)

    def how_pay(self, card):
        return self.spends(card, "cure", "ally")

    def how_discard(self, card):
        return self.spends(card, "discard") and any(
            card in seat["hand"] and len(seat["hand"]) > before.get("hand_limit", 7) + (seat["role"] == "archivist")
            for before in (each["before"] for each in self.played.facts("discarded", card=card))
            for seat in before["seats"]
        )

    def how_passed(self, card, seat):
        return self.played.facts("passed", card=card, receiver=seat)

    def how_not_passed(self, card, seat):
        return self.only_better("passed", card=card, receiver=seat)

    def how_leads(self, **args):
        return self.played.facts("legions-moved", **args)

    def __getattr__(self, name):
        """The other ways to part with a card, or not to move one, are named after their verbs and happenings."""
        verb = name.removeprefix("how_")
        if verb in ("charter", "operations", "sail", "transfer"):
            return lambda **args: self.travels(verb, **args)
        if verb in ("build", "fortify", "levy", "enlist", "consult"):
            return lambda card: self.spends(card, verb)
        if verb in ("returned", "deposited"):
            return lambda card: self.played.facts(verb, card=card)
        if verb in ("not_deposited", "not_withdrawn", "not_recovered"):
            return lambda card, seat: self.only_better(verb.removeprefix("not_"), card=card)
        raise AttributeError(f"nothing checks the clause {name}")


def is_hit(fact):
    return fact["before"]["step"] in ("hits", "regina-hit")
