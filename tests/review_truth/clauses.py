"""Each kind of clause has a method, named after its key, that is given its arguments and says whether they are true."""


class Clauses:
    def __init__(self, name, played, better):
        self.name, self.played, self.better = name, played, better

    def holds_good(self, remark, *more):
        group, *_, kind = remark.key.split(".")
        return getattr(self, f"{group}_{kind}".removeprefix("fault_").replace("-", "_"))(*more, **remark.args)

    def move(self, move, other):
        return (move, other) in zip(self.played.notations, self.better.notations, strict=False) and move != other
