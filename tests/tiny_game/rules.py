from tiny_game import SPEC
from vallum.core.causes import at
from vallum.core.errors import OptionError, PositionError
from vallum.engine import hooks
from vallum.engine.chance import below, key_for
from vallum.engine.codes import Journal, Moves, note, offer, offer_chance, pack, unpack
from vallum.engine.happenings import HappeningReader
from vallum.engine.hooks import finish
from vallum.engine.notation import Form, Notation
from vallum.engine.options import Options, read_count, read_name
from vallum.engine.other_names import OtherNames
from vallum.engine.ruleset import Referee, Ruleset
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import NUMBER, Vocabulary
from vallum.jit.bits import mix
from vallum.jit.enums import Enumeration, auto, names_of

TURNS = 6
FIELDS = ("turn", "target", "score", "pot", "throws", "rolling")
DIFFICULTY = Vocabulary("difficulty", {15: "easy", 30: "hard"})  # by the target
CATALOGUE = Catalogue(SPEC.package)


class Verb(Enumeration):
    THROW = auto()
    BANK = auto()
    ROLL = auto()


class Happened(Enumeration):
    ROLLED = auto()
    BANKED = auto()


class Ending(Enumeration):
    TARGET = auto()
    TIME = auto()


class State(hooks.GameState):
    target: int
    score: int
    pot: int
    throws: int
    rolling: int


@hooks.draw_roles.of(State)
def draw_roles(state: State, seed: int) -> None:
    """The game has no roles."""


@hooks.is_automatic.of(State)
def is_automatic(state: State, move: int) -> bool:
    return False


@hooks.awaits_chance.of(State)
def awaits_chance(state: State) -> bool:
    return state.rolling == 1


@hooks.seeded_chance.of(State)
def seeded_chance(state: State, seed: int) -> int:
    return pack(Verb.ROLL, below(key_for(seed, state.turn, state.throws), 6) + 1)


@hooks.offer_chances.of(State)
def offer_chances(state: State, chances) -> None:
    for value in range(1, 7):
        offer_chance(chances, pack(Verb.ROLL, value), 1 / 6)


@hooks.offer_moves.of(State)
def offer_moves(state: State, moves: Moves) -> None:
    offer(moves, Verb.THROW)
    offer(moves, Verb.BANK)


@hooks.apply.of(State)
def apply(state: State, journal: Journal, move: int) -> None:
    verb, value, _, _ = unpack(move)
    state.rolling = 1 if verb == Verb.THROW else 0
    if verb == Verb.ROLL:
        note(journal, Happened.ROLLED, value)
        state.pot += value
        state.throws += 1
    elif verb == Verb.BANK:
        state.score += state.pot
        note(journal, Happened.BANKED, state.score)
    if state.score >= state.target:
        finish(state, Ending.TARGET)
    elif (verb == Verb.BANK or value == 1) and state.turn == TURNS:
        finish(state, Ending.TIME)
    elif verb == Verb.BANK or value == 1:
        state.turn += 1
        state.pot = state.throws = 0


@hooks.fingerprint.of(State)
def fingerprint(state: State) -> int:
    return mix(pack(state.turn, state.throws), state.score)


class Pig(Ruleset[State]):
    difficulties = DIFFICULTY
    reasons = Vocabulary("reason", names_of(Ending))
    winning_reasons = frozenset({Ending.TARGET})
    catalogue = CATALOGUE
    notation = Notation(
        CATALOGUE, OtherNames(), [Form(Verb.THROW, "throw"), Form(Verb.BANK, "bank"), Form(Verb.ROLL, "roll", NUMBER)]
    )
    happening_reader = HappeningReader(
        CATALOGUE, names_of(Happened), {Happened.ROLLED: "value", Happened.BANKED: "total"}, {}
    )

    def lay_out(self, options):
        read_count("players", options.players or 1, 1, 1)
        state = State()
        state.turn, state.target = 1, read_name("difficulty", DIFFICULTY, options.difficulty or "easy")
        state.score = read_count("head_start", options.own.get("head_start", 0), 0, state.target - 1)
        return state, Options.of(difficulty=DIFFICULTY[state.target], head_start=state.score or None)

    def read_position(self, position):
        state = State()
        for name in FIELDS:
            try:
                setattr(state, name, read_count(name, position.get(name), 0, 200))
            except OptionError as problem:
                raise PositionError(at("position", problem)) from None
        return state

    def position_fields(self, state):
        return {name: getattr(state, name) for name in FIELDS}

    def check(self, state, move):
        (verb, value, _, _), require = unpack(move), Referee(CATALOGUE)
        require((verb == Verb.ROLL) == bool(state.rolling), "not-now", prompt=self.prompt(state))
        require(verb != Verb.ROLL or 1 <= value <= 6, "no-such-face")

    def prompt(self, state):
        return CATALOGUE.message("prompt.roll" if state.rolling else "prompt.choose", pot=state.pot)


RULES = Pig(SPEC)
