"""Bots as partners to people: when one is to move, and what it must ask first."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Any, cast

from vallum.bots import SEARCHING
from vallum.bots.own import OwnBot
from vallum.bots.planner import Constraints, Line
from vallum.bots.search.hooks import rate
from vallum.bots.tuning import tuning_of
from vallum.bots.weights import network_of
from vallum.coach.plans import Plan, WholeMove, card_game_state, rehearse, rehearse_knowing
from vallum.coach.remarks import doings, intent
from vallum.coach.searcher import Searcher
from vallum.coach.talk import WHOLE_TURN, Request, Talk
from vallum.core.causes import CORE, at
from vallum.core.errors import OptionError
from vallum.engine.codes import NONE, kind_of
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.options import read_name
from vallum.games.pandemic_family.rules.knowledge import Knowledge, guessed_game, knowledge_of
from vallum.games.pandemic_family.rules.pieces import all_seats
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, Phase, Task, Verb
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, mask_of

_own_bot = cache(OwnBot)
_own_bot_of_seat = cache(lambda name, seat: OwnBot(name))


def seat_bots(game: Match, levels: Sequence[str | None], own: Collection[str] = ()) -> dict[int, str]:
    """Check a bot's name, or `None` for a person, for each seat. A name in a request must never choose code to run."""
    bots = {
        seat: name if name in own else SEARCHING[read_name("bots", SEARCHING, name)]
        for seat, name in enumerate(levels)
        if name is not None
    }
    if not bots:
        return bots
    if not game.spec.has_search:
        raise OptionError(at("bots", CORE.message("option.one-seat", game=game.name)))
    state = card_game_state(game)
    if max(bots) >= state.seats:
        raise OptionError(at("bots", CORE.message("option.no-seat", seat=SEAT[max(bots)])))
    # Solitaire is one player's game, with one hand.
    return dict.fromkeys(range(state.seats), bots[min(bots)]) if state.solitaire else bots


@dataclass(frozen=True)
class Decision:
    moves: list[str]
    """There are none if the bot asks or lets a window be."""
    talk: Talk


@dataclass(frozen=True)
class Partners:
    bots: Mapping[int, str]
    """Each one's level, by its seat."""

    def due(self, game: Match, talk: Talk) -> int | None:
        """The bot that has something to decide now. Bots have the first go at a window, and people the last."""
        if not self.bots or not game.legal_codes or talk.asking or talk.lent:
            return None
        decider = game.rules.seat_of(game.state, game.legal_codes[0])
        if game.legal_codes[0] != Verb.CONTINUE:
            return decider if decider in self.bots else None
        holders = self._event_holders(game)
        own = holders & self.bots.keys()
        if own == holders or (own and not talk.passed and not self._lets_pass(game, game.legal_codes)):
            return decider if decider in self.bots else min(own or self.bots)
        return None

    def _lets_pass(self, game: Match, codes: Sequence[int]) -> bool:
        """Between two threat cards, the bots think only if one of them has an Event that is worth trying."""
        state = card_game_state(game)
        if state.phase != Phase.BETWEEN_CARDS:
            return False
        levels = tuning_of(game.name).levels
        seats = {seat for seat, name in self.bots.items() if name in levels and levels[name].search.card_samples}
        network_of(game.name)  # which answers the hook
        own = (code for code in codes if code != Verb.CONTINUE and game.rules.seat_of(state, code) in seats)
        return not any(rate(state, code) > 0 for code in own)

    def leaves_to_people(self, game: Match, code: int, talk: Talk) -> bool:
        """Whether people are offered a legal move: their own, the bots' Events, and the closing of a window."""
        if talk.lent or game.rules.seat_of(game.state, code) not in self.bots:
            return True
        return code == Verb.CONTINUE or is_played_freely(game, code)

    def people_hold_events(self, game: Match) -> bool:
        return bool(self._event_holders(game) - self.bots.keys())

    def people_may_interrupt(self, game: Match, *, private_hands: bool) -> bool:
        """Whether a bot's next move might cost a person the only moment for an Event. No private hand bears on it."""
        state = card_game_state(game)
        events = _rules(game).fleeting_events(state) & ~state.discard
        if not events or private_hands:
            return bool(events)
        holders = {game.rules.seat_of(state, code) for code in game.legal_codes if has(events, kind_of(code))}
        return bool(holders - self.bots.keys())

    def after_person(self, game: Match, talk: Talk) -> Talk:
        """A person has moved, or taken a move back."""
        if not self.bots:
            return talk
        state = card_game_state(game)
        if state.phase == Phase.ACTIONS and state.actions < ACTIONS_A_TURN:  # a bot's last word stands until then
            talk = replace(talk, intent=(), speaker=None)
        lent = bool(game.legal_codes and state.task) and state.mover in self.bots and game.steps[-1].seat != NONE
        return replace(talk, asking=None, passed=False, lent=lent)

    def decide(self, adviser: Searcher, game: Match, talk: Talk, seat: int, *, seen: int | None = None) -> Decision:
        """`seen` is the set of seats whose hands the bot may look at, if not all."""
        state, write = card_game_state(game), game.rules.notation.write
        talk = replace(talk.in_turn(state.turn), passed=False)
        if seen is not None:
            return self._decide_privately(adviser, game, talk, seat, seen | bit(seat))
        if game.at_window and self._lets_pass(game, game.legal_codes):
            return Decision([write(Verb.CONTINUE)], talk)
        if level := tuning_of(game.name).levels.get(self.bots[seat]):
            thought, shallow = adviser.think(game, level, self._constraints(game, talk))
            plan, talk = rehearse(game, thought.lines[0]), replace(talk, shallow=shallow)
        else:
            plan = self._plan_of_own_bot(game, talk, seat)
        first = plan.moves[0]
        if first.codes[0] == Verb.CONTINUE:
            if self.people_hold_events(game):
                return Decision([], replace(talk, passed=True))
            return Decision([write(Verb.CONTINUE)], talk)
        speaker = state.active if state.active in self.bots and state.phase == Phase.ACTIONS else first.seats[0]
        if not level:
            talk = replace(talk, speaker=None, intent=())
        elif state.phase <= Phase.ACTIONS or is_played_freely(game, first.codes[0]):
            talk = replace(
                talk, speaker=SEAT[speaker], intent=tuple(intent(game.rules, plan, speaker, _this_turn(game)))
            )
        if request := self._unanswered(game, plan, talk, speaker):
            return Decision([], replace(talk, asking=request))
        return Decision([write(code) for code in self._steps_to_make(game, plan)], talk)

    def _decide_privately(self, adviser: Searcher, game: Match, talk: Talk, seat: int, seen: int) -> Decision:
        """The bot makes only its own moves, and tells only what they show, as its plan would give its cards away."""
        knowledge, rules = knowledge_of(game, seen), game.rules
        known, state = knowledge.game, card_game_state(knowledge.game)
        own = [code for code in known.legal_codes if rules.seat_of(state, code) == seat and code != Verb.CONTINUE]
        passing = Decision([], replace(talk, passed=True))
        if game.legal_codes[0] == Verb.CONTINUE:
            if not own or self._lets_pass(known, own):
                return passing
        elif rules.seat_of(game.state, game.legal_codes[0]) != seat:
            return passing
        if level := tuning_of(game.name).levels.get(self.bots[seat]):
            constraints = replace(
                self._constraints(known, talk), silent=all_seats(state) & ~bit(seat), hidden=knowledge.hidden
            )
            thought, shallow = adviser.think(known, level, constraints)
            plan, talk = rehearse_knowing(knowledge, thought.lines[0]), replace(talk, shallow=shallow)
        else:
            closing = [code for code in known.legal_codes if code == Verb.CONTINUE]
            plan = self._private_plan_of_own_bot(knowledge, talk, seat, closing + own)
        move = plan.moves[0]
        if move.codes[0] == Verb.CONTINUE:
            return passing
        if request := self._unanswered(game, plan, talk, seat):
            return Decision([], replace(talk, asking=request, speaker=None, intent=()))
        steps = (move.codes[0], *takewhile(lambda code: kind_of(code) == Verb.PAY, move.codes[1:]))
        so_far = _this_turn(game) if seat == state.active else []
        public = [each for each in (*so_far, *move.happenings) if rules.visible_happening(state, each, 0) == each]
        said = doings(rules, public, seat)
        if level and said:
            talk = replace(talk, speaker=SEAT[seat], intent=tuple(said))
        elif not level or state.phase == Phase.ACTIONS:
            talk = replace(talk, speaker=None, intent=())
        return Decision(list(map(rules.notation.write, steps)), talk)

    def _unanswered(self, game: Match, plan: Plan, talk: Talk, speaker: int) -> Request | None:
        requests = self._requests(game, plan.moves, SEAT[speaker])
        return next((each for each in requests if not talk.allows(each) and each.subject not in talk.refused), None)

    def _not_refused(self, game: Match, talk: Talk, codes: list[int]) -> list[int]:
        def is_refused(code: int) -> bool:
            return any(each.subject in talk.refused for each in self._requests(game, _plan_of(game, [code]).moves))

        return [code for code in codes if not (talk.refused and is_refused(code))] or codes

    def _plan_of_own_bot(self, game: Match, talk: Talk, seat: int) -> Plan:
        """It is offered the bots' moves, less any that a person has refused."""
        own = [
            code
            for code in game.legal_codes
            if code == Verb.CONTINUE or game.rules.seat_of(game.state, code) in self.bots
        ]
        move = _own_bot(self.bots[seat]).choose(game, self._not_refused(game, talk, own))
        return _plan_of(game, [game.code_of(move)])

    def _private_plan_of_own_bot(self, knowledge: Knowledge, talk: Talk, seat: int, own: list[int]) -> Plan:
        """It is handed a guess at the hidden hands. Each seat has its own bot, so that none recalls another's."""
        guess, bot, steps = guessed_game(knowledge), _own_bot_of_seat(self.bots[seat], seat), list[int]()
        offered = self._not_refused(knowledge.game, talk, own)
        while not steps or card_game_state(guess).task == Task.PAY:
            steps.append(guess.code_of(bot.choose(guess, offered)))
            guess.play_code(steps[-1])
            offered = guess.legal_codes
        return _plan_of(knowledge.game, steps)

    def _event_holders(self, game: Match) -> set[int]:
        return {game.rules.seat_of(game.state, code) for code in game.legal_codes if is_played_freely(game, code)}

    def _constraints(self, game: Match, talk: Talk) -> Constraints:
        people = [seat for seat in range(card_game_state(game).seats) if seat not in self.bots]
        pawns, roles, hands = (
            mask_of(seat for seat in people if f"{SEAT[seat]} {kind}" in talk.refused)
            for kind in ("pawn", "role", "card")
        )
        return Constraints(mask_of(people), pawns | roles, hands)

    def _requests(self, game: Match, moves: Sequence[WholeMove], asker: str = "") -> Iterator[Request]:
        people = [name for number, name in SEAT.names.items() if number not in self.bots]
        happenings = [each for move in moves for each in move.happenings]
        return requests_in(game, [move.codes[0] for move in moves], happenings, asker, people)

    def _steps_to_make(self, game: Match, plan: Plan) -> Sequence[int]:
        """One, as each follow-up is worth a search of its own; but a move that was agreed is made as it was agreed."""
        move = plan.moves[0]
        own = len(list(takewhile(self.bots.__contains__, move.seats)))
        return move.codes[: own if any(self._requests(game, [move])) else 1]


def _plan_of(game: Match, steps: Sequence[int]) -> Plan:
    return rehearse(game, Line((tuple(steps),), (), 0.0))


def _rules(game: Match) -> CardGameRuleset[Any]:
    return cast(CardGameRuleset[Any], game.rules)


def requests_in(
    game: Match, moves: Sequence[int], happenings: Sequence[Happening], asker: str, seats: Sequence[str]
) -> Iterator[Request]:
    """What these seats would have to agree to, in some moves and what they cause."""
    for imposed in filter(None, map(_rules(game).imposition, moves)):
        if SEAT[imposed.seat] in seats:
            yield Request(asker, SEAT[imposed.seat], imposed.kind, imposed.key, (imposed.thing or WHOLE_TURN,))
    for seat in seats:
        moved = [
            str(each.args["city"]) for each in happenings if each.kind == "pawn-moved" and each.args["seat"] == seat
        ]
        if moved:
            yield Request(asker, seat, "pawn", "ask.pawn", (moved[-1],))
        for party, key in (("seat", "ask.take"), ("receiver", "ask.give")):
            cards = [
                str(each.args["card"]) for each in happenings if each.kind == "passed" and each.args[party] == seat
            ]
            if cards:
                yield Request(asker, seat, "card", key, tuple(cards))


def is_played_freely(game: Match, code: int) -> bool:
    """Whether a move is an Event, or a power that can be used out of turn as they are."""
    return game.rules.notation.forms[kind_of(code)].words.split()[0] in _rules(game).out_of_turn_words


def _this_turn(game: Match) -> list[Happening]:
    """What this turn's actions have done so far; nothing once they are over."""
    done: list[Happening] = []
    for step in reversed(game.steps):
        if any(each.kind in ("turn-began", "actions-ended", "pawn-placed") for each in step.caused):
            break
        done[:0] = step.caused
    return done if card_game_state(game).phase == Phase.ACTIONS else []
