"""A line of the search, rehearsed on a copy of the game to see what it does."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast

from vallum.bots.planner import Line
from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.ruleset import Ruleset
from vallum.games.pandemic_family.rules.knowledge import Knowledge
from vallum.games.pandemic_family.rules.pieces import hand_limit
from vallum.games.pandemic_family.rules.state import CardGameState, Phase, Verb
from vallum.jit.bits import size


@dataclass(frozen=True)
class WholeMove:
    """A move with the follow-ups and discards that players choose for it."""

    codes: tuple[int, ...]
    seats: tuple[int, ...]
    happenings: tuple[Happening, ...]


@dataclass(frozen=True)
class Plan:
    moves: tuple[WholeMove, ...]
    after_dice: tuple[int, ...]
    """The first step of each move that would probably follow."""
    reached: CardGameState
    chance: float

    @property
    def happenings(self) -> list[Happening]:
        return [each for move in self.moves for each in move.happenings]


def card_game_state(game: Match) -> CardGameState:
    return cast(CardGameState, game.state)


def rehearse(game: Match, line: Line) -> Plan:
    return rehearse_from(game.rules, card_game_state(game), line)


def rehearse_knowing(knowledge: Knowledge, line: Line) -> Plan:
    """The plan ends where hidden cards decide what comes next: at a discard from a hidden hand, or the next window."""
    state, journal, moves = card_game_state(knowledge.game).copy(), Journal(), []
    for steps in line.moves:
        sure = tuple(takewhile(lambda code: code != Verb.CONTINUE, steps))
        moves += [sure] if sure else []
        for code in sure:
            hooks.apply(state, journal, code)
        sizes = {seat: size(state.hands[seat]) + hidden for seat, hidden in enumerate(knowledge.hidden) if hidden}
        if sure != steps or any(held > hand_limit(state, seat) for seat, held in sizes.items()):
            break
    return rehearse(knowledge.game, replace(line, moves=tuple(moves) or ((Verb.CONTINUE,),)))


def rehearse_from(rules: Ruleset[Any], start: CardGameState, line: Line) -> Plan:
    """In set-up a plan is one step, as the next is usually another player's."""
    state, journal, offered = start.copy(), Journal(), Moves()
    journal.on = True
    setting_up = state.phase < Phase.ACTIONS
    moves: list[WholeMove] = []
    for steps in [line.moves[0][:1]] if setting_up else line.moves:
        chosen: list[tuple[int, int]] = []
        for code in steps:
            hooks.list_moves(state, offered)
            if not (moves or chosen) or offered.count > 1 or not hooks.is_automatic(state, code):
                chosen.append((code, rules.actor_of(state, code)))
            hooks.apply(state, journal, code)
        happenings = rules.happenings(state, journal)
        if chosen:
            codes, seats = zip(*chosen, strict=True)
            moves.append(WholeMove(codes, seats, happenings))
    after_dice = () if setting_up else tuple(steps[0] for steps in line.after_dice)
    return Plan(tuple(moves), after_dice, state, line.chance)
