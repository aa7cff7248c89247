"""Gradient descent on training pairs.

A training pair is two positions with the same decks. The search needs the difference between such siblings far more
than either value, so the error in that difference is weighted up.
"""

from vallum.bots.network.evaluator import Evaluator, observe
from vallum.bots.network.inputs import KINDS, Inputs
from vallum.bots.network.layers import (
    CENTRES,
    FIRST,
    FIRST_BIAS,
    LEAK,
    OUTPUT,
    SECOND,
    SECOND_BIAS,
    SECOND_LAYER,
    SHARES,
    THING_CENTRES,
    Activations,
    chance_of,
    forward,
)
from vallum.bots.training.optimiser import Optimiser, descend, transpose_trunks
from vallum.engine.chance import below
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.simd import WIDTH, Lanes, Matrix, lanes_at, product, set_lanes, spread, table, where_positive
from vallum.jit.structs import Parts, Struct, part, parts

MOST_SAMPLES = 1 << 16
LARGEST_LOGIT = 7.0  # one beyond it is pulled back, or decided games would drive the weights ever higher


class Example(Struct):
    state: CardGameState = part(CardGameState)
    target: float  # its chance of winning


class TrainingPair(Struct):
    examples: Parts[Example] = parts(Example, 2)
    turn: int


class Pass(Struct):
    """One position on its way through the network and back."""

    inputs: Inputs = part(Inputs)
    activations: Activations = part(Activations)
    trunk: int
    chance: float
    excess: float


class Learner(Struct):
    batch: int
    contrast: float  # the weight of the error in a pair's difference
    outlier: float  # the size beyond which such an error counts for less and less

    optimiser: Optimiser = part(Optimiser)
    errors: Matrix = table(KINDS + 2)
    passes: Parts[Pass] = parts(Pass, 2)

    written: int
    samples: Parts[TrainingPair] = parts(TrainingPair, MOST_SAMPLES)  # a ring
    squared_errors: float
    squared_differences: float


@rule
def add_to(rows: Matrix, row: int, lanes: Lanes) -> None:
    set_lanes(rows, row, lanes_at(rows, row) + lanes)


@rule
def through_leak(output: Lanes, error: Lanes) -> Lanes:
    return where_positive(output, error, error * spread(LEAK))


@rule
def back_through(learner: Learner, layers: Matrix, source: int, matrix: int, target: int) -> Lanes:
    """Add the gradient of the square matrix between two layers, and give the error of the one that feeds it."""
    error = lanes_at(learner.errors, target)
    for lane in range(WIDTH):
        add_to(learner.optimiser.gradients, matrix + lane, error * spread(layers[source, lane]))
    return product(learner.errors, target, learner.optimiser.transposed, matrix)


@rule
def backward(learner: Learner, seen: Pass, slope: float) -> None:
    """Add the gradient of a loss that changes by `slope` for each logit."""
    optimiser = learner.optimiser
    weights, gradients = optimiser.weights, optimiser.gradients
    errors, layers, trunk = learner.errors, seen.activations.layers, seen.trunk
    for layer in range(FIRST + 1):
        add_to(gradients, trunk + CENTRES + layer, lanes_at(layers, layer))
    add_to(gradients, trunk + OUTPUT, lanes_at(layers, SECOND) * spread(slope))
    error = through_leak(lanes_at(layers, SECOND), lanes_at(weights, trunk + OUTPUT) * spread(slope))
    add_to(gradients, trunk + SECOND_BIAS, error)
    set_lanes(errors, SECOND, error)
    output = lanes_at(layers, FIRST) + lanes_at(weights, trunk + CENTRES + FIRST)
    error = through_leak(output, back_through(learner, layers, FIRST, trunk + SECOND_LAYER, SECOND))
    add_to(gradients, trunk + FIRST_BIAS, error)
    set_lanes(errors, FIRST, error)
    for kind in range(KINDS):
        set_lanes(errors, kind, back_through(learner, layers, kind, trunk + kind * WIDTH, FIRST) * spread(SHARES[kind]))
    inputs, start = seen.inputs, 0
    for thing in range(inputs.things):
        kind, output = inputs.kinds[thing], lanes_at(seen.activations.things, thing)
        error = through_leak(output, lanes_at(errors, kind))
        add_to(gradients, THING_CENTRES + kind, where_positive(output, output, output * spread(1 / LEAK)))
        add_to(optimiser.thing_errors, kind, error)
        optimiser.things[kind] += 1
        for index in range(start, inputs.ends[thing]):
            feature, value = inputs.features[index], inputs.values[index]
            add_to(gradients, feature, error * spread(value))
            optimiser.usage[feature] += value
            optimiser.kinds[feature] = kind
        start = inputs.ends[thing]


@rule
def learn_pair(learner: Learner, evaluator: Evaluator, sample: TrainingPair) -> None:
    for side in range(2):
        seen = learner.passes[side]
        seen.trunk = observe(sample.examples[side].state, evaluator.cached, seen.inputs)
        logit = (
            forward(learner.optimiser.weights, seen.inputs, seen.activations, seen.trunk)
            + evaluator.hunch * seen.inputs.hunch
        )
        seen.chance = chance_of(max(-30.0, min(30.0, logit)))
        seen.excess = logit - max(-LARGEST_LOGIT, min(LARGEST_LOGIT, logit))
    first, second = learner.passes[0].chance, learner.passes[1].chance
    difference = first - sample.examples[0].target - second + sample.examples[1].target
    tamed = difference / (1 + (difference / learner.outlier) ** 2) ** 0.5
    contrast = learner.contrast * tamed / ((first * (1 - first) + second * (1 - second)) / 2 + 0.02)
    for side in range(2):
        seen = learner.passes[side]
        error = seen.chance - sample.examples[side].target
        # Each side needs the slope of its own sigmoid. With one slope for both, training diverges.
        pull = (-contrast if side else contrast) * seen.chance * (1 - seen.chance)
        backward(learner, seen, error + pull + 0.003 * seen.excess)
        learner.squared_errors += error * error / 2
    learner.squared_differences += difference * difference


@rule
def learn_batch(learner: Learner, evaluator: Evaluator, recent: int, seed: int) -> None:
    """From the most recent samples, at random."""
    transpose_trunks(learner.optimiser)
    for index in range(learner.batch):
        age = below(mix(mix(seed, learner.optimiser.steps), index), recent)
        learn_pair(learner, evaluator, learner.samples[(learner.written - 1 - age) % MOST_SAMPLES])
    descend(learner.optimiser, learner.batch, evaluator.weights)
    evaluator.edition = mix(evaluator.edition, learner.optimiser.steps)
