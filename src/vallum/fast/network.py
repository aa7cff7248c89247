"""The shipped network's value of a state, in a game that has the shared search."""

from typing import cast

from vallum.bots.network.evaluator import Evaluator, appraise, is_won
from vallum.bots.network.layers import chance_of
from vallum.bots.search.decision import SAMPLING, forget_history
from vallum.bots.search.finishing import is_unfinished
from vallum.bots.search.rollouts import Future, settle
from vallum.bots.weights import network_of, search_weights
from vallum.engine.hooks import GameState, awaits_chance
from vallum.fast.block import SCALE, Block
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CardGameState, Phase
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import Struct, overwrite, part, specialised

FUTURES = 8


class Valuer(Struct):
    lock: int
    evaluator: Evaluator = part(Evaluator)
    future: Future = part(Future)


@rule
def step_back(state: CardGameState) -> None:
    """With a whole draw or threat step still to come, the network knows the moment just before, unsampled."""
    if state.task or state.crises_due:
        return
    if state.phase == Phase.DRAW and state.due >= CARDS_A_TURN:
        state.phase, state.due = Phase.ACTIONS, 0
    elif state.phase == Phase.TURN_CARD and state.due == threat_rate(state, state.crises):
        state.phase, state.due = Phase.BEFORE_CARDS, 0


@rule
def value_block(block: Block, valuer: Valuer) -> int:
    """The network knows only whole moves and whole threat steps, so any other moment is played on as the bots do."""
    state, chances = valuer.future.node.state, 0.0
    overwrite(state, block.state)
    if state.outcome:
        return SCALE if is_won(state) else 0
    step_back(state)
    futures = FUTURES if awaits_chance(state) or is_unfinished(state) else 1
    for future in range(futures):
        overwrite(state, block.state)
        step_back(state)
        forget_history(state)
        settle(valuer.future, valuer.evaluator, mix(SAMPLING, future))
        chances += chance_of(appraise(state, valuer.evaluator))
    return int(chances / futures * SCALE)


def new_valuer(game: str, state: GameState) -> Valuer:
    network_of(game)  # which answers the search's hooks
    valuer = specialised(Valuer, type(state))()
    cast(memoryview, valuer.evaluator.weights).cast("B")[:] = search_weights(game, None)
    return valuer
