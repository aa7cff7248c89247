"""Why a Fall of Rome move is not on offer. These checks ask the predicates that the offers are made from."""

from vallum.engine.codes import NONE, kind_of, unpack
from vallum.engine.ruleset import Referee
from vallum.games.fall_of_rome.rules.actions import (
    LEGIONS_A_FORT,
    LEVY_LIMIT,
    VESTALIS_DRAW,
    meets_tribe,
    muster_targets,
    payable,
    plot_cards,
    trade_cards,
    transfer_targets,
)
from vallum.games.fall_of_rome.rules.battle import MOST_DICE, most_dice
from vallum.games.fall_of_rome.rules.board import ALLIANCE_PRICE, BANDS, DATA, ESCORT_LIMIT, NEIGHBOURS, PORTS
from vallum.games.fall_of_rome.rules.events import CITY_EVENTS, LEGIONS_A_REINFORCEMENT, targets, timing_fits
from vallum.games.fall_of_rome.rules.follow_ups import destination, is_corrupt
from vallum.games.fall_of_rome.rules.forces import bands_in, bands_with_room_in, barbarians_in, largest_escort
from vallum.games.fall_of_rome.rules.notation import CATALOGUE, CITY, EVENT, TRIBE, WORDS
from vallum.games.fall_of_rome.rules.opening import starting_cities
from vallum.games.fall_of_rome.rules.state import Action, Event, Free, Need, Role, State
from vallum.games.fall_of_rome.rules.vestalis import event_deck_size, offerings
from vallum.games.pandemic_family.rules.pieces import active_hand, held_cards, here, is_role, seat_with_role
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.refusals import CommonChecks
from vallum.games.pandemic_family.rules.state import CRISIS, Verb
from vallum.games.pandemic_family.rules.turn import awaited_card
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, lowest, size

require = Referee(CATALOGUE)
common = CommonChecks(require, WORDS)

_JOURNEYS = (Action.MARCH, Action.SAIL, Action.VOYAGE, Action.TRANSFER)
_PLOTS = (Verb.GIVE, Verb.TAKE, Action.TRADE, Action.DEPOSIT, Action.WITHDRAW)
_ROLE_OF: dict[int, int] = {
    Action.VOYAGE: Role.PRAEFECTUS_CLASSIS,
    Action.LEVY: Role.PRAEFECTUS_CLASSIS,
    Action.TRANSFER: Role.PRAEFECTUS_FABRUM,
    Action.BUILD: Role.PRAEFECTUS_FABRUM,
    Action.MUSTER: Role.CONSUL,
    Action.TRADE: Role.MERCATOR,
    Free.END_THREE: Role.VESTALIS,
}
_TIMING_RULE: dict[int, str] = {Event.AUDENTES_FORTUNA_IUVAT: "after-draw-only", Event.VAE_VICTIS: "after-battle-only"}


def check_details(state: State, move: int) -> None:
    verb, first, second, third = unpack(move)
    if verb in _ROLE_OF:
        common.role(state, _ROLE_OF[verb])
    require(verb != Free.CHOOSE or state.task == Need.CHOOSE, "faces-are-rolled")
    if awaited_card(state):
        common.card_shown(state, move)
    elif state.task == Need.DRAW_EVENT:
        require(first in EVENT.names, "event-deck")
        common.unseen(state, first, state.unseen_events)
    elif state.task == Need.FREE_BATTLE and verb == Action.BATTLE:
        _battle(state, first)
    elif verb in EVENT.names:
        _event(state, verb, first, second)
    elif verb >= Free.END_THREE:
        _free(state, verb, first, second)
    elif verb >= Action.MARCH or verb in _PLOTS:
        common.action_left(state)
        if verb in _JOURNEYS:
            _journey(state, verb, first, second, third)
        elif verb in _PLOTS:
            _plot(state, verb, first, second)
        else:
            _action(state, verb, first, second, third)
    else:
        common.decision(state, move)


def _port(city: int) -> None:
    require(has(PORTS, city), "no-port", city=CITY[city])


def _colour_card(held: int, city: int) -> None:
    require(held, "colour-card", city=CITY[city], colours=tuple(DATA["cities"][CITY[city]]["colours"]))


def _legions_may_come(state: State, city: int, count: int) -> None:
    require(not count or not has(state.barred, city), "caput-mundi")
    require(count <= state.legion_supply, "legion-supply", count=state.legion_supply)


def _escort(state: State, seat: int, city: int, legions: int) -> None:
    origin = state.pawns[seat]
    require(legions <= ESCORT_LIMIT, "escort-limit", limit=ESCORT_LIMIT)
    require(legions <= largest_escort(state, seat), "few-legions", city=CITY[origin], count=state.legions[origin])
    require(not legions or not has(state.barred, city), "caput-mundi")


def _journey(state: State, verb: int, city: int, legions: int, band: int) -> None:
    origin = here(state)
    common.elsewhere(state, state.active, city)
    if verb == Action.MARCH:
        require(has(NEIGHBOURS[origin], city), "not-adjacent", origin=CITY[origin], city=CITY[city])
    elif verb == Action.TRANSFER:
        require(has(transfer_targets(state), city), "transfer-fort")
        require(payable(state, verb, city), "no-city-card")
    else:
        _port(origin)
        _port(city)
        _colour_card(verb == Action.VOYAGE or payable(state, verb, city), city)
    _escort(state, state.active, city, legions)
    if band:
        require(is_role(state, Role.REGINA_FOEDERATA), "regina-leads")
        require(legions + len(BANDS[band]) <= ESCORT_LIMIT, "escort-limit", limit=ESCORT_LIMIT)
        require(has(bands_in(state, origin), band), "band-absent", city=CITY[origin])
        require(has(bands_with_room_in(state, city), band), "band-no-room", city=CITY[city])


def _plot(state: State, verb: int, card: int, seat: int) -> None:
    city = CITY[here(state)]
    with_treasury = verb in (Action.DEPOSIT, Action.WITHDRAW)
    require(with_treasury == bool(state.solitaire), "no-treasury" if with_treasury else "shared-hand")
    if not with_treasury:
        common.partner(state, seat)
    if verb == Action.TRADE:
        require(not state.power_used, "power-used")
        require(not has(plot_cards(state), card), "trade-is-plot")
        require(has(trade_cards(state), card), "trade-colour", city=city)
        require(has(active_hand(state) | state.hands[seat], card), "neither-holds", card=WORDS.card[card])
        return
    require(has(plot_cards(state), card), "share-city", city=city)
    if verb == Action.WITHDRAW:
        require(has(state.treasury, card), "not-in-treasury", card=WORDS.card[card])
    else:
        common.holds(state, seat if verb == Verb.TAKE else state.active, card)


def _battle(state: State, dice: int) -> None:
    city = here(state)
    require(barbarians_in(state, city), "no-barbarians", city=CITY[city])
    require(1 <= dice <= MOST_DICE, "dice-range", limit=MOST_DICE)
    require(dice <= most_dice(state), "dice-legions", city=CITY[city], count=state.legions[city])


def _action(state: State, verb: int, first: int, second: int, free: int) -> None:
    city = here(state)
    match verb:
        case Action.FORTIFY:
            common.no_base(state, city)
            require(payable(state, verb, city), "fort-card", city=CITY[city])
        case Action.BUILD:
            common.no_base(state, city)
            require(state.legions[city] >= LEGIONS_A_FORT, "fort-legions", city=CITY[city], count=state.legions[city])
        case Action.RECRUIT:
            common.base(state, city)
            _legions_may_come(state, city, 1)
        case Action.MUSTER:
            require(has(muster_targets(state), first), "muster-city")
            _legions_may_come(state, first, 1)
        case Action.LEVY:
            _port(city)
            require(1 <= first <= LEVY_LIMIT, "legion-range", limit=LEVY_LIMIT)
            _colour_card(payable(state, verb, city), city)
            _legions_may_come(state, city, first)
        case Action.BATTLE:
            _battle(state, first)
        case Action.ALLY:
            held, price = size(payable(state, verb, first)), ALLIANCE_PRICE[first]
            require(not has(state.settled, first), "allied", colour=TRIBE[first])
            require(held >= price, "alliance-cards", colour=TRIBE[first], price=price, held=held)
            require(meets_tribe(state, first), "alliance-cube", colour=TRIBE[first], city=CITY[city])
        case Action.ENLIST:
            require(has(state.settled, first), "not-allied", colour=TRIBE[first])
            common.cube(state, city, first)
            if free:
                common.role(state, Role.REGINA_FOEDERATA)
                require(not state.power_used, "power-used")
            require(free or payable(state, verb, first), "enlist-card", colour=TRIBE[first])
            require(second <= state.cubes[city, first], "enlist-count", count=state.cubes[city, first])
            _legions_may_come(state, city, second)


def _event(state: State, event: int, corrupt: int, city: int) -> None:
    name, found = EVENT[event], targets(state, event, corrupt)
    require(has(held_cards(state), event), "event-not-held", card=name)
    require(timing_fits(state, event), _TIMING_RULE.get(event, "actions-step-only"), card=name)
    if has(CITY_EVENTS, event):
        require(has(found, city), f"target.{name}", city=CITY[city])
    else:
        if event == Event.HIC_MANEBIMUS_OPTIME:
            require(not state.bases or state.bases != state.barred, "caput-mundi")
        widened = corrupt and event in (Event.DO_UT_DES, Event.HOMO_FABER_FORTUNAE_SUAE)
        require(found, f"target.{name}{'-corrupt' if widened else ''}", city=CITY[here(state)])


def _free(state: State, verb: int, first: int, second: int) -> None:
    match verb:
        case Free.END_THREE:
            common.actions_step(state)
            require(deck_size(state) >= VESTALIS_DRAW, "draw-three", count=deck_size(state))
        case Free.CONSULT:
            seat = seat_with_role(state, Role.VESTALIS)
            require(seat != NONE, "role", role="vestalis")
            require(event_deck_size(state), "event-deck-empty")
            _colour_card(offerings(state), state.pawns[seat])
        case Free.PLACE:
            require(has(starting_cities(state), first), "start-city", cities=tuple(CITY.listed(starting_cities(state))))
        case Free.RETURN:
            drawn = state.crises_due if first == CRISIS else has(state.drawn, first)
            require(drawn, "not-drawn", card=WORDS.drawn[first])
        case Free.REMOVE:
            _removal(state, first, second)
        case Free.PICK:
            require(has(state.choices, first), f"pick.{EVENT[kind_of(state.pending)]}", card=WORDS.card[first])
        case Free.SEND:
            common.seat(state, first)
            require(has(state.choices, first), "active-pawn-only", seat=SEAT[state.active])
            common.elsewhere(state, first, destination(state))
            _escort(state, first, destination(state), second)
        case Free.REINFORCE:
            limit = LEGIONS_A_REINFORCEMENT[is_corrupt(state)]
            common.base(state, first)
            require(1 <= second <= limit, "legion-range", limit=limit)
            _legions_may_come(state, first, second)
            require(has(state.choices, first), "reinforced", city=CITY[first])
        case Free.DONE:
            require(state.may_stop, "must-go-on")


def _removal(state: State, city: int, tribe: int) -> None:
    common.cube(state, city, tribe)
    if state.task != Need.REMOVE:
        require(city == here(state), "same-city", city=CITY[here(state)])
        return
    require(has(state.tribes, tribe), "same-tribe", colour=TRIBE[lowest(state.tribes)])
    if kind_of(state.pending) == Event.VAE_VICTIS:
        require(city != here(state), "other-city", city=CITY[city])
    require(has(state.choices, city), "same-city", city=CITY[lowest(state.choices)])
