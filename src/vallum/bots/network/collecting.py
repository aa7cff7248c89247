"""Features of the race to collect a set of cards: a cure, or an alliance."""

from math import comb

from vallum.bots.network.feature_cache import KNOWN_DRAWS, FeatureCache, role_feature, steps_to, turn_when_done
from vallum.bots.network.inputs import Features, Inputs, clamp, flag, put, slots
from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.pieces import hand_limit, hand_owner, held_cards
from vallum.games.pandemic_family.rules.player_deck import pool_size
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CRISIS, CardGameState, Phase
from vallum.jit.arithmetic import exp
from vallum.jit.bits import bit, has, members, mix, size
from vallum.jit.decorators import Hook, rule

CHOOSE = tuple(tuple(float(comb(cards, taken)) for taken in range(64)) for cards in range(64))
NEARNESS = tuple(exp(-(actions - 1) / 3.5) for actions in range(64))
PROMISE = (0.8, 0.4, 0.2, 0.08, 0.02, 0.0)  # the hunch, by cards missing
MOST_MISSING = len(PROMISE) - 1
NEVER = 1 << 40


class Race(Features):
    """Of a colour that is not yet cured or allied."""

    IN_DECK = slots(13)
    SPARE = slots(8)  # cards in the deck and the hands, beyond the price
    HELD = slots(8)
    TURNS = slots()
    URGENCY = slots()


class Collector(Features, after=Race, copies=2):
    """Of the seat that is nearest to the set, and of the next."""

    MISSING = slots(6)
    ELSEWHERE = slots(5)  # cards in other hands, less those missing, from -2
    ROLE = slots(7)
    ORDER = slots(5)
    ROOM = slots(4)  # in the hand
    DRAWS_IT = slots(3)  # the chance of drawing all that is missing: in one turn, in three, and ever
    DRAWS_ALL_BUT_ONE = slots(2)  # in three turns, and ever
    KNOWN_CARD = slots()
    FINISH_STEPS = slots(6)  # with the set in hand
    FINISH_TURN = slots(8)
    FINISH_IN_TIME = slots()
    FINISH_NEARNESS = slots(2)  # with one card missing, and more
    PASS_NEARNESS = slots(6)  # for the easiest card to pass, then the second: by cards missing
    PASS_TURN = slots(16)
    PASS_IN_TIME = slots(2)
    GIVER_WAITS = slots(2)
    RECEIVER_WAITS = slots(2)


@Hook
def set_cards(state: CardGameState, colour: int) -> int:
    raise NotImplementedError


@Hook
def cards_to_collect(state: CardGameState, seat: int, colour: int) -> int:
    """Those that count toward this seat's set."""
    raise NotImplementedError


@cards_to_collect.of(CardGameState)
def every_set_card(state: CardGameState, seat: int, colour: int) -> int:
    return set_cards(state, colour)


@Hook
def set_price(state: CardGameState, seat: int, colour: int) -> int:
    raise NotImplementedError


@Hook
def reserve(state: CardGameState, seat: int) -> int:
    """Cards in no hand that this seat's pawn, or with NONE every pawn, can fetch from their cities."""
    raise NotImplementedError


@Hook
def meeting_place(state: CardGameState, cached: FeatureCache, card: int, giver: int, receiver: int) -> int:
    """The best city in which to pass a card. `giver` is NONE for the reserve."""
    raise NotImplementedError


@Hook
def easy_cards(state: CardGameState, receiver: int) -> int:
    """Others' cards that a role can pass to this seat outside their own cities."""
    raise NotImplementedError


@Hook
def finish_steps(state: CardGameState, cached: FeatureCache, seat: int, colour: int) -> int:
    """To where the set can be paid."""
    raise NotImplementedError


@rule
def chance_to_draw(pool: int, wanted: int, draws: int, needed: int) -> float:
    """Of at least `needed` of the `wanted` cards."""
    draws, ways = min(draws, pool), 0.0
    if needed > min(wanted, draws):
        return 0.0
    for found in range(needed):
        ways += CHOOSE[wanted][found] * CHOOSE[pool - wanted][draws - found]
    return 1 - ways / CHOOSE[pool][draws]


@rule
def cards_missing(state: CardGameState, seat: int, colour: int) -> int:
    held = size(state.hands[hand_owner(state, seat)] & cards_to_collect(state, seat, colour))
    return max(0, min(set_price(state, seat, colour) - held, MOST_MISSING))


@rule
def passing(state: CardGameState, cached: FeatureCache, card: int, giver: int, receiver: int, earlier: int) -> int:
    """How hard a card is to pass, as a number that sorts, with the turn, the actions and who waits in its low bytes."""
    city = meeting_place(state, cached, card, giver, receiver)
    own, theirs = steps_to(cached, receiver, city), 0
    turn = turn_when_done(state, cached, receiver, own + 1 + earlier)
    if giver != NONE:
        theirs = steps_to(cached, giver, city)
        giving = turn_when_done(state, cached, giver, theirs + 1 + earlier)
        while turn < turn_when_done(state, cached, giver, theirs):
            turn += state.seats
        while giving < turn_when_done(state, cached, receiver, own):
            giving += state.seats
        turn = min(turn, giving)
    actions = own + theirs + 1 + earlier
    return (actions + turn) << 24 | turn << 16 | actions << 8 | (theirs == 0) << 1 | (own == 0)


@rule
def describe_passes(
    state: CardGameState, cached: FeatureCache, inputs: Inputs, colour: int, seat: int, copy: int
) -> None:
    cards, missing = cards_to_collect(state, seat, colour), cards_missing(state, seat, colour)
    easy = easy_cards(state, seat)
    first = second = NEVER
    for giver in range(NONE, 0 if state.solitaire else state.seats):
        offered = cards & (reserve(state, seat) if giver == NONE else 0 if giver == seat else state.hands[giver])
        for card in members(offered):
            earlier = size(offered & (bit(card) - 1))
            hardship = passing(state, cached, card, giver, seat, earlier if has(easy, card) else 0)
            first, second = min(first, hardship), min(second, max(first, hardship))
    for rank in range(min(2, missing)):
        hardship = second if rank else first
        if hardship != NEVER:
            turn, nearness = hardship >> 16 & 255, NEARNESS[hardship >> 8 & 63]
            put(inputs, copy + Collector.PASS_NEARNESS + 3 * rank + clamp(missing - 1, 3), nearness)
            flag(inputs, copy + Collector.PASS_TURN + 8 * rank + clamp(turn, 8))
            put(inputs, copy + Collector.PASS_IN_TIME + rank, 1.0 * (turn < cached.turns))
            put(inputs, copy + Collector.GIVER_WAITS + rank, 1.0 * (hardship >> 1 & 1))
            put(inputs, copy + Collector.RECEIVER_WAITS + rank, 1.0 * (hardship & 1))
            inputs.hunch += 0.0 if copy else 0.4 * nearness * (PROMISE[missing - 1] - PROMISE[missing])


@rule
def describe_draws(
    state: CardGameState, cached: FeatureCache, inputs: Inputs, colour: int, seat: int, copy: int
) -> None:
    cards, missing, pool = cards_to_collect(state, seat, colour), cards_missing(state, seat, colour), pool_size(state)
    turns, wait = cached.deck // CARDS_A_TURN, 0
    if not state.solitaire:
        wait = (seat - state.active - (state.phase != Phase.ACTIONS)) % state.seats
        turns = (turns - wait + state.seats - 1) // state.seats
    if state.top != NONE and state.top != CRISIS and has(cards, state.top) and not wait:
        flag(inputs, copy + Collector.KNOWN_CARD)
        missing -= 1
    wanted, ever = size(state.unseen & cards), turns * CARDS_A_TURN * pool // max(1, cached.deck)
    key = 1 << 40 | pool << 32 | wanted << 24 | ever << 16 | min(turns, 1) << 8 | missing
    slot = mix(key, 0) & (KNOWN_DRAWS - 1)
    if cached.draws_keys[slot] != key:
        cached.draws_keys[slot] = key
        cached.draws[slot, 0] = 2 * chance_to_draw(pool, wanted, min(2, 2 * turns), missing)
        cached.draws[slot, 1] = 2 * chance_to_draw(pool, wanted, min(5, ever), missing)
        cached.draws[slot, 2] = 2 * chance_to_draw(pool, wanted, ever, missing)
        cached.draws[slot, 3] = chance_to_draw(pool, wanted, min(5, ever), missing - 1)
        cached.draws[slot, 4] = chance_to_draw(pool, wanted, ever, missing - 1)
    for chance in range(5):
        put(inputs, copy + Collector.DRAWS_IT + chance, cached.draws[slot, chance])  # and on into DRAWS_ALL_BUT_ONE


@rule
def describe_collector(
    state: CardGameState, cached: FeatureCache, inputs: Inputs, colour: int, seat: int, copy: int
) -> None:
    hand, missing = state.hands[hand_owner(state, seat)], cards_missing(state, seat, colour)
    elsewhere = size((held_cards(state) & ~hand | reserve(state, seat)) & cards_to_collect(state, seat, colour))
    steps = finish_steps(state, cached, seat, colour)
    flag(inputs, copy + Collector.MISSING + missing)
    flag(inputs, role_feature(state, copy + Collector.ROLE, state.roles[seat]))
    flag(inputs, copy + Collector.ORDER + cached.order[seat])
    inputs.hunch += 0.0 if copy else PROMISE[missing] - 0.05 * steps * (missing == 0)
    if missing:
        flag(inputs, copy + Collector.ELSEWHERE + clamp(elsewhere - missing + 2, 5))
        flag(inputs, copy + Collector.ROOM + clamp(hand_limit(state, seat) - size(hand), 4))
        put(inputs, copy + Collector.FINISH_NEARNESS + (missing > 1), NEARNESS[steps + 1])
        describe_draws(state, cached, inputs, colour, seat, copy)
        describe_passes(state, cached, inputs, colour, seat, copy)
    else:
        turn = turn_when_done(state, cached, seat, steps + 1)
        flag(inputs, copy + Collector.FINISH_STEPS + clamp(steps, 6))
        flag(inputs, copy + Collector.FINISH_TURN + clamp(turn, 8))
        put(inputs, copy + Collector.FINISH_IN_TIME, 1.0 * (turn < cached.turns))


@rule
def best_collectors(state: CardGameState, cached: FeatureCache, colour: int) -> tuple[int, int]:
    first = second = NEVER
    for seat in range(state.seats):
        missing = cards_missing(state, seat, colour)
        easy = min(missing, size(easy_cards(state, seat) & cards_to_collect(state, seat, colour)))
        wait = (
            cached.order[seat]
            if missing
            else turn_when_done(state, cached, seat, finish_steps(state, cached, seat, colour) + 1)
        )
        hardship = (32 * missing - 18 * easy + wait) << 3 | seat
        first, second = min(first, hardship), min(second, max(first, hardship))
    return first & 7, second & 7


@rule
def describe_race(state: CardGameState, cached: FeatureCache, inputs: Inputs, colour: int) -> None:
    first, second = best_collectors(state, cached, colour)
    cards = cards_to_collect(state, first, colour)
    coming = size(state.unseen & cards) + (state.top != NONE and state.top != CRISIS and has(cards, state.top))
    held = size((held_cards(state) | reserve(state, NONE)) & cards)
    flag(inputs, Race.IN_DECK + clamp(coming, 13))
    flag(inputs, Race.HELD + clamp(held, 8))
    flag(inputs, Race.SPARE + clamp(coming + held - set_price(state, first, colour) + 1, 8))
    put(inputs, Race.TURNS, cached.turns / 12)
    put(inputs, Race.URGENCY, 4 / (cached.turns + 2))
    for rank in range(2):
        describe_collector(state, cached, inputs, colour, second if rank else first, rank * Collector.SIZE)
