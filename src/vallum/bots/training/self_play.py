"""Self-play: one game, and the training pairs that it yields.

An ending's target is the value that the search finds in the next turn. The luck of the draw is taken out of it: the
shallow rollout of the future that came is swapped for the mean over many futures, which siblings share.
"""

from vallum.bots.network.evaluator import Evaluator, appraise, is_decided
from vallum.bots.network.feature_cache import is_acting
from vallum.bots.network.layers import chance_of
from vallum.bots.search.beam import REFUSED, search
from vallum.bots.search.rollouts import (
    Future,
    chance_by_search,
    deep_rollout,
    let_chance_fall,
    mean_shallow_rollout,
    move_on,
    shallow_rollout,
)
from vallum.bots.search.tree import Tree
from vallum.bots.training.gradients import MOST_SAMPLES, Example, Learner, learn_batch
from vallum.engine.chance import below
from vallum.engine.codes import NONE
from vallum.engine.hooks import apply, draw_roles
from vallum.games.pandemic_family.rules.state import CardGameState, Phase
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import Parts, RealRow, Struct, overwrite, part, parts, real_row

MOST_TURNS = 64
SIBLINGS = 5  # the first is searched one turn on; the others get only shallow rollouts


class Trainer(Struct):
    shallow_rollouts: int
    guides: int  # pairs taken from within each search
    straying: float  # how often a sibling is played in place of the best
    trace: float  # TD's lambda
    reuse: float  # how often a pair is learned, on average
    recent: int  # how many of the latest pairs are learned from; 0 for no learning yet

    evaluator: Evaluator = part(Evaluator)
    tree: Tree = part(Tree)
    future: Future = part(Future)
    learner: Learner = part(Learner)
    dice: int  # training's own random numbers
    owed: float  # pairs still to be learned
    turn: int
    surprises: RealRow = real_row(MOST_TURNS)  # by turn: its ending's target, less its value
    ending: Example = part(Example)
    siblings: Parts[Example] = parts(Example, SIBLINGS)
    pair: Parts[Example] = parts(Example, 2)


@rule
def any_below(trainer: Trainer, limit: int) -> int:
    trainer.dice = mix(trainer.dice, 1)
    return below(trainer.dice, limit)


@rule
def teach(trainer: Trainer, first: Example, second: Example, turn: int) -> None:
    """Keep a sample. `turn` is the one whose surprise will be added to its targets."""
    if is_decided(first.state):
        return
    sample = trainer.learner.samples[trainer.learner.written % MOST_SAMPLES]
    trainer.learner.written += 1
    overwrite(sample.examples[0], first)
    overwrite(sample.examples[1], first if is_decided(second.state) else second)
    sample.turn = turn


@rule
def note(example: Example, state: CardGameState, target: float) -> None:
    overwrite(example.state, state)
    example.target = target


@rule
def any_node(trainer: Trainer, tree: Tree, actions: int) -> int:
    """One with so many actions left that the search has gone on from, or NONE."""
    found, count = NONE, 0
    for index in range(1, tree.count):
        node = tree.nodes[index]
        if node.state.actions == actions and node.best_child > -REFUSED and node.state.phase == Phase.ACTIONS:
            count += 1
            found = index if any_below(trainer, count) == 0 else found
    return found


@rule
def teach_guide(trainer: Trainer, tree: Tree, turn: int) -> None:
    """In mid-turn, a position is worth its best child."""
    for _ in range(trainer.guides if tree.count > 1 else 0):
        actions = tree.nodes[1 + any_below(trainer, tree.count - 1)].state.actions or 1 + any_below(trainer, 3)
        if any_node(trainer, tree, actions) != NONE:
            for side in range(2):
                node = tree.nodes[any_node(trainer, tree, actions)]
                note(trainer.pair[side], node.state, chance_of(node.best_child))
            teach(trainer, trainer.pair[0], trainer.pair[1], turn)


@rule
def choose_ending(trainer: Trainer) -> int:
    endings = trainer.tree.endings
    strays = any_below(trainer, 1000) < 1000 * trainer.straying
    return endings.nodes[any_below(trainer, min(endings.count, 4)) if strays else 0]


@rule
def follow_plan(trainer: Trainer, state: CardGameState, seed: int) -> bool:
    """Play a line of the last search up to its first dice, roll those, and say whether there were any."""
    tree, index, rolled = trainer.tree, choose_ending(trainer), NONE
    overwrite(state, tree.nodes[index].state)
    while index:
        rolled = index if tree.nodes[index].rolled else rolled
        index = tree.nodes[index].parent
    if rolled == NONE:
        return False
    overwrite(state, tree.nodes[tree.nodes[rolled].parent].state)
    for place in range(tree.nodes[rolled].count):
        apply(state, tree.journal, tree.nodes[rolled].steps[place])
    let_chance_fall(tree, state, seed)
    return not state.outcome


@rule
def pick_siblings(trainer: Trainer) -> None:
    tree = trainer.tree
    for place in range(SIBLINGS):
        index = any_node(trainer, tree, 0) if place >= SIBLINGS - 2 else NONE
        if index == NONE:
            index = tree.endings.nodes[(1 + any_below(trainer, tree.endings.count - 1)) % tree.endings.count]
        overwrite(trainer.siblings[place].state, tree.nodes[index].state)


@rule
def play_windows(trainer: Trainer, state: CardGameState, seed: int) -> None:
    tree, turn = trainer.tree, state.turn
    while move_on(tree, state, seed, turn):
        search(tree, trainer.evaluator, state)
        for sample in range(min(2, tree.endings.count - 1)):
            futures = mix(trainer.dice, 2)
            for side in range(2):
                other = 1 + any_below(trainer, tree.endings.count - 1)
                ending = tree.nodes[tree.endings.nodes[other if side or sample else 0]].state
                note(
                    trainer.pair[side],
                    ending,
                    mean_shallow_rollout(trainer.future, trainer.evaluator, ending, futures, trainer.shallow_rollouts),
                )
            teach(trainer, trainer.pair[0], trainer.pair[1], trainer.turn + 1)
        overwrite(state, tree.nodes[choose_ending(trainer)].state)


@rule
def play_turn(trainer: Trainer, state: CardGameState, seed: int) -> None:
    """The tree holds the search of this turn on entry, and of the next on return."""
    tree, evaluator, future, ending = trainer.tree, trainer.evaluator, trainer.future, trainer.ending
    teach_guide(trainer, tree, trainer.turn)
    pick_siblings(trainer)
    while follow_plan(trainer, state, seed):
        search(tree, evaluator, state)
    overwrite(ending.state, state)
    futures = mix(trainer.dice, 2)
    play_windows(trainer, state, seed)
    note(trainer.pair[0], state, chance_by_search(tree, evaluator, state))
    gain = trainer.pair[0].target - shallow_rollout(future, evaluator, ending.state, seed)
    ending.target = mean_shallow_rollout(future, evaluator, ending.state, futures, trainer.shallow_rollouts) + gain
    trainer.surprises[trainer.turn] = ending.target - chance_of(appraise(ending.state, evaluator))
    trainer.turn += 1
    for place in range(SIBLINGS):
        sibling = trainer.siblings[place]
        sibling.target = (
            mean_shallow_rollout(future, evaluator, sibling.state, futures, trainer.shallow_rollouts) + gain
        )
        if place == 0:
            shallow, deep = (
                shallow_rollout(future, evaluator, sibling.state, seed),
                deep_rollout(future, evaluator, sibling.state, seed),
            )
            sibling.target += deep - shallow - gain
            note(trainer.pair[1], future.node.state, deep)
            teach(trainer, trainer.pair[0], trainer.pair[1], trainer.turn)
            if is_acting(future.node.state) and not future.node.state.outcome:
                teach_guide(trainer, future.tree, trainer.turn)
        teach(trainer, ending, sibling, trainer.turn)


@rule
def add_surprises(trainer: Trainer, first: int) -> None:
    """Move the targets of a game's samples toward what its later turns showed."""
    learner = trainer.learner
    trainer.surprises[trainer.turn] = 0.0
    for turn in range(trainer.turn - 1, -1, -1):
        trainer.surprises[turn] += trainer.trace * trainer.surprises[turn + 1]
    for index in range(first, learner.written):
        sample = learner.samples[index % MOST_SAMPLES]
        for side in range(2):
            sample.examples[side].target += trainer.trace * trainer.surprises[sample.turn]


@rule
def practise(state: CardGameState, trainer: Trainer, seed: int) -> None:
    """Play one game from its set-up to its end, and then learn in proportion."""
    learner, first = trainer.learner, trainer.learner.written
    trainer.dice, trainer.turn = mix(seed, 1), 0
    draw_roles(state, seed)
    let_chance_fall(trainer.tree, state, seed)
    search(trainer.tree, trainer.evaluator, state)
    while not state.outcome:
        play_turn(trainer, state, seed)
    add_surprises(trainer, first)
    if trainer.recent:
        trainer.owed += trainer.reuse * (learner.written - first)
        while trainer.owed >= learner.batch:
            learn_batch(learner, trainer.evaluator, trainer.recent, seed)
            trainer.owed -= learner.batch
