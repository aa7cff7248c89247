"""What each clause about Rome Must Fall claims."""

import math

import vallum
from review_truth.clauses import Clauses

STAKES = {
    "ability-lost": None,
    "fire-lit": "fire",
    "cube-lost": "red-cube",
    "die-reddened": "red-die",
    "strengthened": "bonus",
}


class DiceClauses(Clauses):
    def attack(self, position, tracker, die, black):
        """The game just after that tracker's attack is rolled against that die, with everything else as it stands."""
        order = list(self.played.at_end.odds().holds or position["lost"])
        for resolved in range(len(order)):
            fields = {"step": "attack", "resolved": resolved, "black": None, "dice": {"white": [], "red": []}}
            fields |= {"assigned": dict.fromkeys(position["lost"], die), "used": [], "sixes_spent": 0}
            game = vallum.from_position(position | fields, manual=True)
            happenings = [each.as_json() for each in game.play(f"roll black {black}")]
            if happenings[0]["tracker"] == tracker:
                return game, happenings
        raise AssertionError(tracker)

    def needed(self, position, tracker, die):
        """The cubes that it takes to hold, for each face of the black die."""
        weakest = self.attack(position, tracker, die, 1)[1][0]["total"]
        return [max(0, weakest + more + 1 - die) for more in range(3)]

    def cost(self, game, happenings):
        if "yield" in map(str, game.legal_moves()):
            happenings = [each.as_json() for each in game.play("yield")]
        for each in happenings:
            if each["kind"] in STAKES:
                return each.get("ability") or STAKES[each["kind"]]
        return "nothing" if any(each["kind"] == "overrun" for each in happenings) else "none"

    def assigned(self, tracker, die, other):
        """The position once the dice are placed, if they are placed so."""
        lines = zip((self.played, self.better), (die, other), strict=True)
        is_so = all(f"assign {tracker} {value}" in line.notations for line, value in lines)
        return is_so and next(step.before for step in self.played.steps if step.notation == "end")

    def die(self, tracker, die, other, chance, best, stake):
        if not (position := self.assigned(tracker, die, other)):
            return False
        odds = [self.needed(position, tracker, value).count(0) / 3 for value in (die, other)]
        is_at_stake = self.cost(*self.attack(position, tracker, 1, 3)) == stake.replace("rome", "fire")
        return is_at_stake and chance < best and all(map(math.isclose, odds, (chance, best)))

    def die_cubes(self, tracker, die, other, count):
        if not (position := self.assigned(tracker, die, other)):
            return False
        ours, theirs = (self.needed(position, tracker, value) for value in (die, other))
        return all(one - two == count for one, two in zip(ours, theirs, strict=True))

    def faces(self, move, tracker, count, stake):
        start = self.played.start
        held = [each.as_json() for each in vallum.from_position(start, manual=True).play("hold")]
        is_right = (held[0]["count"], held[1]["tracker"]) == (count, tracker)
        was_made = any(step.notation == move and step.before == start for step in self.played.steps)
        cost = self.cost(vallum.from_position(start, manual=True), [])
        return is_right and was_made and cost == stake.replace("rome", "fire")

    def holds(self, **args):
        return self.faces("hold", **args)

    def yields(self, **args):
        return self.faces("yield", **args)

    def less_glory(self, count, best):
        moves = [move for move in self.better.notations if move.startswith("glory")]
        return any((self.played.notations.count(move), moves.count(move)) == (count, best) for move in moves)

    def late_raise(self, colour, die):
        return self.is_before("reroll", f"raise {colour} {die}") and f"raise {colour} {die}" in self.better.notations

    def early_raise(self, colour, die):
        move = f"raise {colour} {die}"
        is_blind = move in self.played.notations and not self.is_before("reroll", move)
        return is_blind and self.better.notations[-1].startswith("reroll")

    def is_before(self, verb, move):
        made = self.played.notations
        return move in made and any(each.startswith(verb) for each in made[: made.index(move)])

    def __getattr__(self, name):
        """`missed_raise`, `needless_cube` and the like."""
        fault, _, power = name.partition("_")
        if fault not in ("missed", "needless"):
            raise AttributeError(f"nothing checks the clause {name}")

        def is_true(colour=None, die=None, tracker=""):
            move = f"{power} {colour} {die}" if die else f"glory {power} {tracker}".strip()
            ours, theirs = self.played.notations.count(move), self.better.notations.count(move)
            return not ours and theirs if fault == "missed" else ours > theirs

        return is_true
