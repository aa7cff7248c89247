"""The value of any position: exact where the game is decided, else the network's, remembered."""

from vallum.bots.network.feature_cache import FeatureCache, is_acting, take_in
from vallum.bots.network.guesses import Guesses, deal_guess, lacks_hidden_cards
from vallum.bots.network.inputs import Inputs
from vallum.bots.network.layers import CERTAIN, ROWS, Activations, chance_of, forward, logit_of, trunk_for
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CardGameState, Phase
from vallum.jit.bits import size
from vallum.jit.decorators import Hook, rule
from vallum.jit.simd import Matrix, table
from vallum.jit.structs import RealRow, Row, Struct, digest, overwrite, part, real_row, wide_row

MEMORY = 1 << 14
DOUBT = 2.0  # so that no guess ranks with a certainty


@Hook
def describe(state: CardGameState, cached: FeatureCache, inputs: Inputs) -> None:
    """Put the features of every thing."""
    raise NotImplementedError


@Hook
def is_won(state: CardGameState) -> bool:
    raise NotImplementedError


class Evaluator(Struct):
    weights: Matrix = table(ROWS)
    inputs: Inputs = part(Inputs)
    activations: Activations = part(Activations)
    cached: FeatureCache = part(FeatureCache)
    guesses: Guesses = part(Guesses)
    calls: int
    keys: Row = wide_row(MEMORY)
    logits: RealRow = real_row(MEMORY)

    # Only training sets these.
    edition: int  # of the weights; what was remembered under another is forgotten
    hunch: float  # how much of it is added to the logit
    consolation: float  # the most that a loss can be worth


@rule
def is_decided(state: CardGameState) -> bool:
    out_of_cards = state.phase == Phase.ACTIONS and not state.actions and deck_size(state) < CARDS_A_TURN
    return state.outcome != 0 or out_of_cards


@rule
def final_value(state: CardGameState, evaluator: Evaluator) -> float:
    if is_won(state):
        return 1.0
    return evaluator.consolation * (0.2 * size(state.settled) + 0.2 * max(0.0, 1 - deck_size(state) / 50))


@rule
def observe(state: CardGameState, cached: FeatureCache, inputs: Inputs) -> int:
    """Describe a position, and say which trunk values it."""
    inputs.count = inputs.things = 0
    inputs.hunch = 0.0
    take_in(state, cached)
    describe(state, cached, inputs)
    return trunk_for(is_acting(state))


@rule
def appraise_whole(state: CardGameState, evaluator: Evaluator) -> float:
    if is_decided(state):
        return logit_of(final_value(state, evaluator))
    key = digest(state) ^ evaluator.edition
    slot = (key >> 20) % MEMORY
    if evaluator.keys[slot] != key:
        trunk = observe(state, evaluator.cached, evaluator.inputs)
        logit = (
            forward(evaluator.weights, evaluator.inputs, evaluator.activations, trunk)
            + evaluator.hunch * evaluator.inputs.hunch
        )
        evaluator.keys[slot] = key
        evaluator.logits[slot] = max(DOUBT - CERTAIN, min(CERTAIN - DOUBT, logit))
    return evaluator.logits[slot]


@rule
def appraise(state: CardGameState, evaluator: Evaluator) -> float:
    """The logit of winning. With no actions left, or in a window, it assumes that no Event is played first."""
    evaluator.calls += 1
    guesses = evaluator.guesses
    if state.outcome or not lacks_hidden_cards(state, guesses):
        return appraise_whole(state, evaluator)
    chances = 0.0
    for guess in range(guesses.count):
        overwrite(guesses.trial, state)
        deal_guess(guesses.trial, guesses, guess)
        chances += chance_of(appraise_whole(guesses.trial, evaluator))
    return logit_of(chances / guesses.count)
