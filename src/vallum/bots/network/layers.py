"""The value network. All its weights are rows of one table.

A thing is the sum of its features' rows, through a leaky ReLU. Things are summed by kind, and a trunk of two layers
makes the logit of winning from the four sums. One trunk values positions with actions left, and another the rest.

A centre is the mean of a layer over recent positions. Unless it is taken off, most units die in training.
"""

from vallum.bots.network.inputs import KINDS, MOST_FEATURES, MOST_THINGS, Inputs
from vallum.jit.arithmetic import exp, log
from vallum.jit.decorators import rule
from vallum.jit.simd import (
    WIDTH,
    Lanes,
    Matrix,
    lanes_at,
    product,
    set_lanes,
    spread,
    table,
    total,
    weighted_sum,
    where_positive,
)
from vallum.jit.structs import Struct

LEAK = 0.1
SHARES = (0.25, 0.5, 0.5, 1.0)  # by kind, so that the many cities do not drown the one table
CERTAIN = 12.0  # the logit of a game that is won

# The rows of a trunk. It begins with a square matrix for each kind of thing.
FIRST_BIAS = KINDS * WIDTH
SECOND_LAYER = FIRST_BIAS + 1
SECOND_BIAS = SECOND_LAYER + WIDTH
OUTPUT = SECOND_BIAS + 1
CENTRES = OUTPUT + 1  # one for the input of each matrix
TRUNK_ROWS = CENTRES + KINDS + 1

# After the features' rows come the trunks, and then a centre for each kind of thing.
TRUNKS = (MOST_FEATURES, MOST_FEATURES + TRUNK_ROWS)
THING_CENTRES = MOST_FEATURES + len(TRUNKS) * TRUNK_ROWS
ROWS = THING_CENTRES + KINDS

# The rows of `Activations.layers`, after the sum for each kind.
FIRST, SECOND = KINDS, KINDS + 1


class Activations(Struct):
    things: Matrix = table(MOST_THINGS)
    layers: Matrix = table(SECOND + 1)


@rule
def chance_of(logit: float) -> float:
    return 1 / (1 + exp(-logit))


@rule
def logit_of(chance: float) -> float:
    return max(-CERTAIN, min(CERTAIN, log(max(chance, 1e-9) / max(1 - chance, 1e-9))))


@rule
def trunk_for(acting: bool) -> int:
    return TRUNKS[1 * acting]


@rule
def leaky(lanes: Lanes) -> Lanes:
    return where_positive(lanes, lanes, lanes * spread(LEAK))


@rule
def forward(weights: Matrix, inputs: Inputs, activations: Activations, trunk: int) -> float:
    layers = activations.layers
    for kind in range(KINDS):
        set_lanes(layers, kind, spread(0.0) - lanes_at(weights, trunk + CENTRES + kind))
    start = 0
    for thing in range(inputs.things):
        kind, end = inputs.kinds[thing], inputs.ends[thing]
        lanes = weighted_sum(weights, inputs.features, inputs.values, start, end)
        lanes = leaky(lanes - lanes_at(weights, THING_CENTRES + kind))
        set_lanes(activations.things, thing, lanes)
        set_lanes(layers, kind, lanes_at(layers, kind) + lanes * spread(SHARES[kind]))
        start = end
    lanes = lanes_at(weights, trunk + FIRST_BIAS)
    for kind in range(KINDS):
        lanes = lanes + product(layers, kind, weights, trunk + kind * WIDTH)
    set_lanes(layers, FIRST, leaky(lanes) - lanes_at(weights, trunk + CENTRES + FIRST))
    lanes = leaky(lanes_at(weights, trunk + SECOND_BIAS) + product(layers, FIRST, weights, trunk + SECOND_LAYER))
    set_lanes(layers, SECOND, lanes)
    return total(lanes * lanes_at(weights, trunk + OUTPUT))
