"""The search's memory: nodes, the beams that keep the best of them, and shortlists of moves."""

from vallum.bots.search.hooks import rate
from vallum.engine.codes import NONE, Journal, Moves, kind_of
from vallum.engine.hooks import apply
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.decorators import rule
from vallum.jit.structs import Parts, RealRow, Row, Struct, overwrite, part, parts, real_row, wide_row

MOST_NODES = 2048
MOST_STEPS = 24
WIDEST = 256
MOST_THROWS = 35
SEEN = 1 << 13


class Effort(Struct):
    """How hard one search tries."""

    width: int  # nodes kept for each number of actions spent
    crowd: int  # of those, with the pawn in one city
    breadth: int  # actions tried from a node
    event_nodes: int  # the best nodes of a layer from which Events are tried
    event_breadth: int  # targets tried for one Event
    care: int  # options weighed for a follow-up or discard
    endings: int
    budget: int  # of positions valued; beyond it, only the best node of each layer goes on, and without Events
    margin: float  # a node this many logits behind the best of its layer is left
    noise: float  # added to every value, in logits, to make a weaker player
    card_samples: int  # ways tried for threat cards that are about to be turned; with 0 the network is asked
    curious: int  # also follow one node at random in each layer, for training


class Node(Struct):
    """A position, and the move with its follow-ups that led to it."""

    state: CardGameState = part(CardGameState)
    parent: int
    first: int  # the move at the root that this line begins with
    depth: int
    count: int
    steps: Row = wide_row(MOST_STEPS)
    score: float
    best_child: float

    # After a battle the line goes on from one likely result, which stands for them all.
    rolled: int  # the steps end at the dice
    lineage: int  # tells such lines from those that are sure of the same position
    offset: float  # from that result's logit to the mean's
    ceiling: float


class Beam(Struct):
    count: int
    width: int
    crowd: int
    floor: float
    nodes: Row = wide_row(WIDEST)
    ranks: RealRow = real_row(WIDEST)
    cities: Row = wide_row(WIDEST)


class Shortlist(Struct):
    """The best-rated of the moves on offer, best first."""

    offered: Moves = part(Moves)
    count: int
    moves: Row = wide_row(WIDEST)
    ratings: Row = wide_row(WIDEST)


class Tree(Struct):
    effort: Effort = part(Effort)
    salt: int  # of the noise
    silent: int  # the seats whose Events may not be played
    fixed_pawns: int  # the seats whose pawns may not be moved, nor their roles changed
    fixed_hands: int  # and those with whom no card may be passed

    count: int
    nodes: Parts[Node] = parts(Node, MOST_NODES)  # the root is the first
    layer: Beam = part(Beam)
    coming: Beam = part(Beam)
    free: Beam = part(Beam)
    stray: Beam = part(Beam)
    endings: Beam = part(Beam)
    last_call: int  # when the budget runs out
    stamp: int
    seen: Row = wide_row(SEEN)
    stamps: Row = wide_row(SEEN)

    draft: Node = part(Node)
    thrown: Node = part(Node)
    sample: Node = part(Node)
    trial: CardGameState = part(CardGameState)
    options: Shortlist = part(Shortlist)
    follow_ups: Shortlist = part(Shortlist)
    throw_logits: RealRow = real_row(MOST_THROWS)
    throw_chances: RealRow = real_row(MOST_THROWS)
    journal: Journal = part(Journal)


@rule
def step(tree: Tree, node: Node, move: int) -> None:
    apply(node.state, tree.journal, move)
    if node.count < MOST_STEPS and not node.rolled:
        node.steps[node.count] = move
        node.count += 1


@rule
def shortlist(state: CardGameState, options: Shortlist, verb: int, most: int, least: int) -> None:
    """Keep the best of the moves on offer that are rated above `least`: those of one verb, or with NONE of any."""
    options.count = 0
    for index in range(options.offered.count):
        move = options.offered.codes[index]
        if verb != NONE and kind_of(move) != verb:
            continue
        rating = rate(state, move)
        if rating <= (options.ratings[most - 1] if options.count == most else least):
            continue
        place = min(options.count, most - 1)
        options.count = place + 1
        while place and options.ratings[place - 1] < rating:
            options.moves[place], options.ratings[place] = options.moves[place - 1], options.ratings[place - 1]
            place -= 1
        options.moves[place], options.ratings[place] = move, rating


@rule
def is_new(tree: Tree, key: int) -> bool:
    slot = (key >> 20) % SEEN
    known = tree.seen[slot] == key and tree.stamps[slot] == tree.stamp
    tree.seen[slot], tree.stamps[slot] = key, tree.stamp
    return not known


@rule
def empty(beam: Beam, width: int, crowd: int) -> None:
    beam.count, beam.width, beam.crowd, beam.floor = 0, width, crowd, -1e9


@rule
def keep(tree: Tree, beam: Beam, node: Node, rank: float) -> None:
    """Copy a node into a beam that it is good enough for. The one that it ousts must have no children yet."""
    if rank <= beam.floor:
        return
    city = node.state.pawns[node.state.active]
    worst = worst_here = NONE
    here = 0
    for place in range(beam.count):
        if worst == NONE or beam.ranks[place] <= beam.ranks[worst]:
            worst = place
        if beam.cities[place] == city:
            here += 1
            if worst_here == NONE or beam.ranks[place] <= beam.ranks[worst_here]:
                worst_here = place
    if beam.count == beam.width:
        beam.floor = beam.ranks[worst]
    place = worst_here if here >= beam.crowd else worst if beam.count == beam.width else beam.count
    if place == beam.count:
        if tree.count >= MOST_NODES - WIDEST * (beam.count > 0):  # the last nodes are for beams that have none
            return
        beam.nodes[place] = tree.count
        tree.count += 1
        beam.count += 1
    elif rank <= beam.ranks[place]:
        return
    beam.ranks[place], beam.cities[place] = rank, city
    overwrite(tree.nodes[beam.nodes[place]], node)


@rule
def sort(beam: Beam) -> None:
    """Best first. Nothing more can be kept in it after this."""
    for last in range(1, beam.count):
        node, rank, place = beam.nodes[last], beam.ranks[last], last
        while place and beam.ranks[place - 1] < rank:
            beam.nodes[place], beam.ranks[place] = beam.nodes[place - 1], beam.ranks[place - 1]
            place -= 1
        beam.nodes[place], beam.ranks[place] = node, rank


@rule
def join(tree: Tree, beam: Beam, others: Beam) -> None:
    for place in range(min(others.count, WIDEST - beam.count)):
        beam.nodes[beam.count] = others.nodes[place]
        beam.ranks[beam.count] = tree.nodes[others.nodes[place]].score
        beam.count += 1
    sort(beam)
