"""The search of one turn, or of one window: a beam, layered by the actions spent.

The rules list and make every move. The network ranks the nodes of a layer, knowing how many actions each has left.
Events cost no action, so their nodes join the layer that they were played in.
"""

from vallum.bots.network.evaluator import Evaluator, appraise
from vallum.bots.network.feature_cache import is_acting
from vallum.bots.network.layers import CERTAIN
from vallum.bots.search.finishing import ANY_RATING, average_dice, finish_move, is_unfinished, value_of
from vallum.bots.search.hooks import has_free_action, pass_move, player_of, throws
from vallum.bots.search.tree import WIDEST, Beam, Node, Tree, empty, is_new, join, keep, shortlist, sort, step
from vallum.engine.codes import NONE, kind_of
from vallum.engine.hooks import awaits_chance, list_moves
from vallum.games.pandemic_family.rules.pieces import holder_of
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CardGameState, Phase
from vallum.games.pandemic_family.rules.turn import offer_actions, offer_events
from vallum.jit.bits import has, members, mix
from vallum.jit.decorators import rule
from vallum.jit.structs import digest, overwrite

EVENTS_IN_A_ROW = 3
ROOT_BREADTH = 3  # times the usual
REFUSED = 100.0  # logits, for going against a partner's no
SAMPLING_DOUBT = 0.06  # logits. Of many Events that are valued on a few samples, one will look good by luck.
HASTE = 0.01  # logits a layer, so that a sure win is taken at once


@rule
def defies_refusal(tree: Tree, before: CardGameState, after: CardGameState) -> bool:
    for seat in members(tree.fixed_pawns):
        if before.pawns[seat] != after.pawns[seat] and before.pawns[seat] != NONE:
            return True
        if before.roles[seat] != after.roles[seat]:
            return True
    for seat in members(tree.fixed_hands):
        for card in members(before.hands[seat] ^ after.hands[seat]):
            if holder_of(before, card) != NONE and holder_of(after, card) != NONE:
                return True
    return False


@rule
def branch(tree: Tree, parent: int, first: int) -> Node:
    draft = tree.draft
    overwrite(draft, tree.nodes[parent])
    draft.parent = parent
    draft.count = draft.rolled = 0
    draft.best_child = -REFUSED
    if not parent:
        draft.first = first
    return draft


@rule
def weigh(tree: Tree, evaluator: Evaluator, node: Node) -> int:
    """Score a node, and give a key that equal ones share."""
    key = digest(node.state) ^ node.lineage
    logit = value_of(tree, evaluator, node.state)
    if logit >= CERTAIN:
        logit -= HASTE * node.depth
    elif tree.effort.noise:
        logit += tree.effort.noise * ((mix(key, tree.salt) >> 43) / (1 << 20) - 0.5)
    node.score = min(logit + node.offset, node.ceiling)
    parent = tree.nodes[node.parent]
    parent.best_child = max(parent.best_child, node.score - parent.offset)
    return key


@rule
def try_move(tree: Tree, evaluator: Evaluator, parent: int, move: int, beam: Beam) -> None:
    draft = branch(tree, parent, move)
    draft.depth += 1
    step(tree, draft, move)
    finish_move(tree, evaluator, draft, tree.effort.care)
    if defies_refusal(tree, tree.nodes[parent].state, draft.state):
        draft.offset -= REFUSED
        draft.lineage += 1
    if tree.nodes[parent].state.phase == Phase.BETWEEN_CARDS and player_of(tree.nodes[parent].state, move) != NONE:
        draft.offset -= SAMPLING_DOUBT
    if throws(draft.state):
        average_dice(tree, evaluator, draft)
    key = weigh(tree, evaluator, draft)
    if not is_new(tree, key):
        return
    if draft.state.outcome or awaits_chance(draft.state):
        keep(tree, tree.endings, draft, draft.score)
        return
    keep(tree, beam, draft, draft.score)
    if tree.effort.curious:
        keep(tree, tree.stray, draft, 1.0 * (key >> 40))


@rule
def try_options(tree: Tree, evaluator: Evaluator, parent: int, beam: Beam) -> None:
    for index in range(tree.options.count):
        try_move(tree, evaluator, parent, tree.options.moves[index], beam)


@rule
def try_actions(tree: Tree, evaluator: Evaluator, parent: int) -> None:
    state, options = tree.nodes[parent].state, tree.options
    options.offered.count = 0
    offer_actions(state, options.offered)
    shortlist(state, options, NONE, tree.effort.breadth * (1 if parent else ROOT_BREADTH), 0)
    try_options(tree, evaluator, parent, tree.coming)


@rule
def try_events(tree: Tree, evaluator: Evaluator, parent: int, beam: Beam) -> None:
    state, options = tree.nodes[parent].state, tree.options
    options.offered.count = verb = 0
    offer_events(state, options.offered)
    for index in range(options.offered.count):
        move = options.offered.codes[index]
        if kind_of(move) != verb and evaluator.calls < tree.last_call:
            verb = kind_of(move)
            if not has(tree.silent, player_of(state, move)):
                shortlist(state, options, verb, tree.effort.event_breadth, 0)
                try_options(tree, evaluator, parent, beam)


@rule
def add_events(tree: Tree, evaluator: Evaluator) -> None:
    """Try Events from the best nodes of the layer, and more of them after one that helped."""
    effort, layer = tree.effort, tree.layer
    latest = NONE
    for _ in range(EVENTS_IN_A_ROW):
        empty(tree.free, effort.width // 2 + 1, effort.crowd + 1)
        for place in range(min(layer.count, effort.event_nodes) if latest == NONE else 1):
            try_events(tree, evaluator, layer.nodes[place] if latest == NONE else latest, tree.free)
        if not tree.free.count:
            return
        sort(tree.free)
        join(tree, layer, tree.free)
        latest = tree.free.nodes[0]
        if tree.nodes[latest].score < tree.nodes[tree.nodes[latest].parent].score - 0.05:
            return


@rule
def try_ending(tree: Tree, evaluator: Evaluator, parent: int) -> None:
    """Stop here, and give up any actions left."""
    acting = is_acting(tree.nodes[parent].state)
    draft = branch(tree, parent, pass_move(tree.nodes[parent].state))
    draft.state.actions = 0
    if is_new(tree, weigh(tree, evaluator, draft)) or not acting or not tree.endings.count:
        keep(tree, tree.endings, draft, draft.score)


@rule
def open_unfinished(tree: Tree, evaluator: Evaluator) -> None:
    """The decision at hand is a follow-up, a discard or a part of set-up: each answer begins a line."""
    state, options = tree.nodes[0].state, tree.options
    list_moves(state, options.offered)
    verb = NONE if state.task else kind_of(options.offered.codes[0])
    shortlist(state, options, verb, min(WIDEST, tree.effort.breadth * ROOT_BREADTH), ANY_RATING)
    try_options(tree, evaluator, 0, tree.layer)
    can_value = state.phase != Phase.BETWEEN_CARDS or tree.effort.card_samples > 0
    if can_value and not state.task and player_of(state, options.offered.codes[options.offered.count - 1]) != NONE:
        try_events(tree, evaluator, 0, tree.layer)


@rule
def plant(tree: Tree, evaluator: Evaluator, state: CardGameState) -> None:
    effort, root = tree.effort, tree.nodes[0]
    overwrite(root.state, state)
    root.ceiling, root.best_child = CERTAIN, -REFUSED
    tree.count, tree.last_call = 1, evaluator.calls + effort.budget
    tree.stamp += 1
    empty(tree.endings, effort.endings, effort.endings)
    empty(tree.stray, 1, 1)
    empty(tree.layer, effort.width, effort.width)
    if is_unfinished(state):
        open_unfinished(tree, evaluator)
    else:
        root.score = tree.layer.ranks[0] = appraise(state, evaluator)
        tree.layer.nodes[0], tree.layer.count = 0, 1


@rule
def search(tree: Tree, evaluator: Evaluator, state: CardGameState) -> None:
    """Leave the best ways to finish in `tree.endings`, best first. The state must await a decision."""
    effort, layer = tree.effort, tree.layer
    plant(tree, evaluator, state)
    # In the last turn only a win counts, and the way to one may begin with a move that the network dislikes.
    margin = effort.margin if deck_size(state) >= CARDS_A_TURN else max(effort.margin, 2 * CERTAIN)
    while layer.count:
        sort(layer)
        empty(tree.coming, effort.width, effort.crowd)
        add_events(tree, evaluator)
        empty(tree.stray, 1, 1)
        for place in range(layer.count):
            index = layer.nodes[place]
            behind = layer.ranks[place] < layer.ranks[0] - margin or evaluator.calls >= tree.last_call
            if place and index and behind:
                continue
            acting = is_acting(tree.nodes[index].state)
            if not acting or not index or place < 2:
                try_ending(tree, evaluator, index)
            if acting or has_free_action(tree.nodes[index].state):
                try_actions(tree, evaluator, index)
        overwrite(layer, tree.coming)
        join(tree, layer, tree.stray)
    sort(tree.endings)


@rule
def best_ending(tree: Tree) -> Node:
    return tree.nodes[tree.endings.nodes[0]]
