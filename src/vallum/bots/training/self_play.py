"""Self-play: one game, and the lessons that it yields.

An ending's target is the value that the search finds in the next turn. The luck of the draw is taken out of it: the
network's glance at the future that came is swapped for its mean over many futures, which siblings share.
"""

from vallum.bots.network.evaluator import Judge, appraise, is_decided
from vallum.bots.network.feature_cache import is_acting
from vallum.bots.network.layers import chance_of
from vallum.bots.search.beam import REFUSED, search
from vallum.bots.search.rollouts import Future, chance_by_search, glance, let_chance_fall, mean_glance, move_on, study
from vallum.bots.search.tree import Tree
from vallum.bots.training.gradients import MOST_LESSONS, Example, Learner, learn_batch
from vallum.engine.chance import below
from vallum.engine.codes import NONE
from vallum.engine.hooks import apply, draw_roles
from vallum.games.pandemic_family.rules.state import Phase, TableState
from vallum.jit.bits import mix
from vallum.jit.decorators import rule
from vallum.jit.structs import Parts, RealRow, Struct, overwrite, part, parts, real_row

MOST_TURNS = 64
SIBLINGS = 5  # the first is searched one turn on; the others are only glanced at


class School(Struct):
    glances: int
    guides: int  # lessons taken from within each search
    straying: float  # how often a sibling is played in place of the best
    trace: float  # TD's lambda
    reuse: float  # how often a lesson is learned, on average
    recent: int  # how many of the latest lessons are learned from; 0 for no learning yet

    judge: Judge = part(Judge)
    tree: Tree = part(Tree)
    future: Future = part(Future)
    learner: Learner = part(Learner)
    dice: int  # training's own random numbers
    owed: float  # lessons still to be learned
    turn: int
    surprises: RealRow = real_row(MOST_TURNS)  # by turn: its ending's target, less its value
    ending: Example = part(Example)
    siblings: Parts[Example] = parts(Example, SIBLINGS)
    pair: Parts[Example] = parts(Example, 2)


@rule
def any_below(school: School, limit: int) -> int:
    school.dice = mix(school.dice, 1)
    return below(school.dice, limit)


@rule
def teach(school: School, first: Example, second: Example, turn: int) -> None:
    """Keep a lesson. `turn` is the one whose surprise will be added to its targets."""
    if is_decided(first.state):
        return
    lesson = school.learner.lessons[school.learner.written % MOST_LESSONS]
    school.learner.written += 1
    overwrite(lesson.examples[0], first)
    overwrite(lesson.examples[1], first if is_decided(second.state) else second)
    lesson.turn = turn


@rule
def note(example: Example, state: TableState, target: float) -> None:
    overwrite(example.state, state)
    example.target = target


@rule
def any_node(school: School, tree: Tree, actions: int) -> int:
    """One with so many actions left that the search has gone on from, or NONE."""
    found, count = NONE, 0
    for index in range(1, tree.count):
        node = tree.nodes[index]
        if node.state.actions == actions and node.best_child > -REFUSED and node.state.phase == Phase.ACTIONS:
            count += 1
            found = index if any_below(school, count) == 0 else found
    return found


@rule
def teach_guide(school: School, tree: Tree, turn: int) -> None:
    """In mid-turn, a position is worth its best child."""
    for _ in range(school.guides if tree.count > 1 else 0):
        actions = tree.nodes[1 + any_below(school, tree.count - 1)].state.actions or 1 + any_below(school, 3)
        if any_node(school, tree, actions) != NONE:
            for side in range(2):
                node = tree.nodes[any_node(school, tree, actions)]
                note(school.pair[side], node.state, chance_of(node.best_child))
            teach(school, school.pair[0], school.pair[1], turn)


@rule
def choose_ending(school: School) -> int:
    endings = school.tree.endings
    strays = any_below(school, 1000) < 1000 * school.straying
    return endings.nodes[any_below(school, min(endings.count, 4)) if strays else 0]


@rule
def follow_plan(school: School, state: TableState, seed: int) -> bool:
    """Play a line of the last search up to its first dice, roll those, and say whether there were any."""
    tree, index, rolled = school.tree, choose_ending(school), NONE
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
def pick_siblings(school: School) -> None:
    tree = school.tree
    for place in range(SIBLINGS):
        index = any_node(school, tree, 0) if place >= SIBLINGS - 2 else NONE
        if index == NONE:
            index = tree.endings.nodes[(1 + any_below(school, tree.endings.count - 1)) % tree.endings.count]
        overwrite(school.siblings[place].state, tree.nodes[index].state)


@rule
def play_windows(school: School, state: TableState, seed: int) -> None:
    tree, turn = school.tree, state.turn
    while move_on(tree, state, seed, turn):
        search(tree, school.judge, state)
        for lesson in range(min(2, tree.endings.count - 1)):
            futures = mix(school.dice, 2)
            for side in range(2):
                other = 1 + any_below(school, tree.endings.count - 1)
                ending = tree.nodes[tree.endings.nodes[other if side or lesson else 0]].state
                note(
                    school.pair[side], ending, mean_glance(school.future, school.judge, ending, futures, school.glances)
                )
            teach(school, school.pair[0], school.pair[1], school.turn + 1)
        overwrite(state, tree.nodes[choose_ending(school)].state)


@rule
def play_turn(school: School, state: TableState, seed: int) -> None:
    """The tree holds the search of this turn on entry, and of the next on return."""
    tree, judge, future, ending = school.tree, school.judge, school.future, school.ending
    teach_guide(school, tree, school.turn)
    pick_siblings(school)
    while follow_plan(school, state, seed):
        search(tree, judge, state)
    overwrite(ending.state, state)
    futures = mix(school.dice, 2)
    play_windows(school, state, seed)
    note(school.pair[0], state, chance_by_search(tree, judge, state))
    gain = school.pair[0].target - glance(future, judge, ending.state, seed)
    ending.target = mean_glance(future, judge, ending.state, futures, school.glances) + gain
    school.surprises[school.turn] = ending.target - chance_of(appraise(ending.state, judge))
    school.turn += 1
    for place in range(SIBLINGS):
        sibling = school.siblings[place]
        sibling.target = mean_glance(future, judge, sibling.state, futures, school.glances) + gain
        if place == 0:
            glanced, studied = glance(future, judge, sibling.state, seed), study(future, judge, sibling.state, seed)
            sibling.target += studied - glanced - gain
            note(school.pair[1], future.node.state, studied)
            teach(school, school.pair[0], school.pair[1], school.turn)
            if is_acting(future.node.state) and not future.node.state.outcome:
                teach_guide(school, future.tree, school.turn)
        teach(school, ending, sibling, school.turn)


@rule
def add_surprises(school: School, first: int) -> None:
    """Move the targets of a game's lessons toward what its later turns showed."""
    learner = school.learner
    school.surprises[school.turn] = 0.0
    for turn in range(school.turn - 1, -1, -1):
        school.surprises[turn] += school.trace * school.surprises[turn + 1]
    for index in range(first, learner.written):
        lesson = learner.lessons[index % MOST_LESSONS]
        for side in range(2):
            lesson.examples[side].target += school.trace * school.surprises[lesson.turn]


@rule
def practise(state: TableState, school: School, seed: int) -> None:
    """Play one game from its set-up to its end, and then learn in proportion."""
    learner, first = school.learner, school.learner.written
    school.dice, school.turn = mix(seed, 1), 0
    draw_roles(state, seed)
    let_chance_fall(school.tree, state, seed)
    search(school.tree, school.judge, state)
    while not state.outcome:
        play_turn(school, state, seed)
    add_surprises(school, first)
    if school.recent:
        school.owed += school.reuse * (learner.written - first)
        while school.owed >= learner.batch:
            learn_batch(learner, school.judge, school.recent, seed)
            school.owed -= learner.batch
