"""What each clause about On the Brink claims, where that is more than Pandemic's."""

from review_truth.cards import CardClauses


class BrinkClauses(CardClauses):
    def __init__(self, name, played, better):
        super().__init__("pandemic", played, better)

    def price(self, position, seat, colour):
        is_dearer = colour == position["strain"] and "complex-molecular-structure" in position["strain_cards"]
        return super().price(position, seat, colour) + is_dearer - 2 * (seat["samples"].get(colour, 0) >= 3)

    def instead(self, ours, theirs):
        return ours in self.played.notations and theirs in self.better.notations and ours != theirs

    def no_sample(self, colour):
        return self.only_better("sampled", colour=colour)

    def releases(self, colour):
        return f"release {colour}" in self.played.notations and f"release {colour}" not in self.better.notations

    def keeps_sample(self, colour):
        return f"release {colour}" in self.better.notations and self.only_better("samples-returned", colour=colour)

    def without_samples(self, colour):
        return self.instead(f"cure {colour}", f"cure {colour} samples")

    def assigns(self, seat, role, other, best):
        return self.instead(f"play new-assignment {seat} {role}", f"play new-assignment {other} {best}")

    def orders_pawn(self, chosen, other):
        return self.instead(f"play special-orders {chosen}", f"play special-orders {other}")

    def resolves(self, chosen, other):
        return self.instead(f"resolve {chosen}", f"resolve {other}")

    def held(self, seat, city, colour):
        end = self.played.end
        stays = end["seats"][int(seat[1]) - 1]["city"] == city
        stays = stays and not self.played.facts("pawn-moved", later=True, seat=seat)
        in_force = end["strain"] == colour and "government-interference" in end["strain_cards"]
        return stays and in_force and self.left(city, colour)
