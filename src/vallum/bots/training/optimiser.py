"""One step down the gradient: AdamW for the features' rows, and Muon for the trunks' matrices."""

from vallum.bots.network.inputs import KINDS, MOST_FEATURES
from vallum.bots.network.layers import (
    CENTRES,
    FIRST_BIAS,
    OUTPUT,
    ROWS,
    SECOND_BIAS,
    SECOND_LAYER,
    THING_CENTRES,
    TRUNKS,
)
from vallum.jit.decorators import rule
from vallum.jit.simd import (
    WIDTH,
    Lanes,
    Matrix,
    lanes_at,
    product,
    root,
    set_lanes,
    spread,
    table,
    total,
    where_positive,
)
from vallum.jit.structs import RealRow, Row, Struct, real_row, wide_row

MOMENTUM = 0.9
SQUARES_KEPT = 0.999
WARMING_STEPS = 500
MATRICES = tuple(trunk + first for trunk in TRUNKS for first in (*range(0, FIRST_BIAS, WIDTH), SECOND_LAYER))
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Optimiser(Struct):
    rate: float
    decay: float
    centring: float  # how far the centres move toward a batch's means
    averaging: float  # and the weights that play toward those that learn

    steps: int
    weights: Matrix = table(ROWS)
    gradients: Matrix = table(ROWS)  # for a centre, the sum of what it was taken from
    momenta: Matrix = table(ROWS)
    squares: Matrix = table(ROWS)
    transposed: Matrix = table(ROWS)
    thing_errors: Matrix = table(KINDS)  # added up over the batch, as are the next two
    things: RealRow = real_row(KINDS)
    usage: RealRow = real_row(MOST_FEATURES)
    kinds: Row = wide_row(MOST_FEATURES)
    work: Matrix = table(4 * WIDTH)


@rule
def transpose(target: Matrix, target_first: int, source: Matrix, source_first: int) -> None:
    for row in range(WIDTH):
        for lane in range(WIDTH):
            target[target_first + row, lane] = source[source_first + lane, row]


@rule
def transpose_trunks(optimiser: Optimiser) -> None:
    for first in MATRICES:
        transpose(optimiser.transposed, first, optimiser.weights, first)


@rule
def orthogonalise(work: Matrix) -> None:
    """Bring the singular values of the first matrix near 1, so that no direction of a step drowns the rest."""
    turned, gram, blend = WIDTH, 2 * WIDTH, 3 * WIDTH
    squares = spread(1e-20)
    for row in range(WIDTH):
        squares = squares + lanes_at(work, row) * lanes_at(work, row)
    for row in range(WIDTH):
        set_lanes(work, row, lanes_at(work, row) / root(spread(total(squares))))
    for _ in range(5):
        transpose(work, turned, work, 0)
        for row in range(WIDTH):
            set_lanes(work, gram + row, product(work, turned + row, work, 0))
        for row in range(WIDTH):
            squared = product(work, gram + row, work, gram) * spread(NEWTON_SCHULZ[2])
            set_lanes(work, blend + row, lanes_at(work, gram + row) * spread(NEWTON_SCHULZ[1]) + squared)
        for row in range(WIDTH):
            set_lanes(work, row, lanes_at(work, row) * spread(NEWTON_SCHULZ[0]) + product(work, row, work, blend))


@rule
def gather_momentum(optimiser: Optimiser, row: int, gradient: Lanes) -> Lanes:
    momentum = lanes_at(optimiser.momenta, row) * spread(MOMENTUM) + gradient * spread(1 - MOMENTUM)
    # Left to fade, it would become a denormal number, and those are very slow.
    momentum = where_positive(momentum * momentum - spread(1e-30), momentum, spread(0.0))
    set_lanes(optimiser.momenta, row, momentum)
    return momentum


@rule
def move(optimiser: Optimiser, row: int, direction: Lanes, rate: float) -> None:
    weight = lanes_at(optimiser.weights, row)
    set_lanes(optimiser.weights, row, weight - spread(rate) * (direction + weight * spread(optimiser.decay)))


@rule
def adam(optimiser: Optimiser, row: int, batch: int, rate: float) -> None:
    gradient = lanes_at(optimiser.gradients, row) / spread(batch)
    kept = min(SQUARES_KEPT, 1 - 1 / optimiser.steps)
    square = lanes_at(optimiser.squares, row) * spread(kept) + gradient * gradient * spread(1 - kept) + spread(1e-20)
    set_lanes(optimiser.squares, row, square)
    move(optimiser, row, gather_momentum(optimiser, row, gradient) / (root(square) + spread(1e-6)), rate)


@rule
def muon(optimiser: Optimiser, first: int, batch: int, rate: float) -> None:
    for row in range(WIDTH):
        gradient = lanes_at(optimiser.gradients, first + row) / spread(batch)
        set_lanes(optimiser.work, row, gather_momentum(optimiser, first + row, gradient))
    orthogonalise(optimiser.work)
    for row in range(WIDTH):
        move(optimiser, first + row, lanes_at(optimiser.work, row) * spread(2.0), rate)


@rule
def centre_things(optimiser: Optimiser) -> None:
    """Move the centres, and take from the features' gradients the part that the centres would only undo."""
    weights, gradients = optimiser.weights, optimiser.gradients
    for row in range(MOST_FEATURES):
        kind = optimiser.kinds[row]
        undone = lanes_at(optimiser.thing_errors, kind) * spread(
            optimiser.usage[row] / max(1.0, optimiser.things[kind])
        )
        set_lanes(gradients, row, lanes_at(gradients, row) - undone)
        optimiser.usage[row] = 0.0
    for kind in range(KINDS):
        drift = lanes_at(gradients, THING_CENTRES + kind) * spread(
            optimiser.centring / max(1.0, optimiser.things[kind])
        )
        set_lanes(weights, THING_CENTRES + kind, lanes_at(weights, THING_CENTRES + kind) + drift)
        set_lanes(optimiser.thing_errors, kind, spread(0.0))
        optimiser.things[kind] = 0.0


@rule
def descend(optimiser: Optimiser, batch: int, player: Matrix) -> None:
    """Spend the gradients. The player's weights follow, as an average of the recent ones."""
    optimiser.steps += 1
    weights, gradients = optimiser.weights, optimiser.gradients
    rate = optimiser.rate * min(1.0, optimiser.steps / WARMING_STEPS)
    centre_things(optimiser)
    for row in range(MOST_FEATURES):
        adam(optimiser, row, batch, rate)
    for first in MATRICES:
        muon(optimiser, first, batch, rate)
    for trunk in TRUNKS:
        adam(optimiser, trunk + FIRST_BIAS, batch, rate)
        adam(optimiser, trunk + SECOND_BIAS, batch, rate)
        adam(optimiser, trunk + OUTPUT, batch, rate / 2)
        for row in range(trunk + CENTRES, trunk + CENTRES + KINDS + 1):
            set_lanes(
                weights, row, lanes_at(weights, row) + lanes_at(gradients, row) * spread(optimiser.centring / batch)
            )
    share = spread(max(optimiser.averaging, 1 / (1 + optimiser.steps / 10)))
    for row in range(ROWS):
        average = lanes_at(player, row)
        set_lanes(player, row, average + (lanes_at(weights, row) - average) * share)
        set_lanes(gradients, row, spread(0.0))
