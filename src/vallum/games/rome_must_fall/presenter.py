"""Rome Must Fall for the page."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from vallum.engine.codes import kind_of, pack, unpack
from vallum.engine.match import Match
from vallum.engine.ruleset import Position
from vallum.games.rome_must_fall.rules.barbarians import raid_bonus, strength
from vallum.games.rome_must_fall.rules.notation import ABILITY, NOTATION, PATH_ICON, RAID_ICON, TRACKER
from vallum.games.rome_must_fall.rules.romans import colour_assigned, values_showing
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.sheet import built_in_sheet
from vallum.games.rome_must_fall.rules.state import (
    FATAL_FIRES,
    LONGEST_TRACK,
    MOST_CUBES,
    RAIDERS,
    Colour,
    State,
    Tracker,
    Verb,
)
from vallum.games.rome_must_fall.types import (
    DiceBoard,
    DiceControls,
    DiceFacts,
    DicePosition,
    Mark,
    TakeBack,
    TrackerState,
)
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import Vocabulary
from vallum.jit.bits import has, lowest
from vallum.tables.presenting.presenter import Presenter, option, refusal


def _take_backs(game: Match) -> dict[str, TakeBack]:
    """For each die on a tracker, the request that lifts it off and leaves the others."""
    latest_first = (step.code for step in reversed(game.steps))
    assigned = list(takewhile(lambda code: kind_of(code) == Verb.ASSIGN, latest_first))
    return {
        TRACKER[unpack(move)[1]]: {
            "rewind": later + 1,
            "moves": [NOTATION.write(m) for m in reversed(assigned[:later])],
        }
        for later, move in enumerate(assigned)
    }


def _red_on(game: Match) -> list[str]:
    """The rules keep only a placed die's value, so its colour comes from the state that it was placed in."""
    earlier, found = State(), []
    for code, _, _, before, _ in takewhile(lambda step: not _is_roman_roll(step.code), reversed(game.steps)):
        verb, tracker, value, _ = unpack(code)
        if verb == Verb.ASSIGN:
            earlier.restore(before)
            found += [TRACKER[tracker]] if colour_assigned(earlier, value) == Colour.RED else []
    return found


def _named(circle: Mark) -> Mark:
    """The built-in sheet's places have names in other languages."""
    return circle | {"name": RULES.catalogue.entries.get(f"place.{circle['name']}", circle["name"])}


def _icons(vocabulary: Vocabulary) -> list[str]:
    return [name for name in vocabulary.names.values() if name != "none"]


def _is_roman_roll(move: int) -> bool:
    return kind_of(move) == Verb.ROLL and unpack(move)[1] != Colour.BLACK


class GamePresenter(Presenter):
    rules = RULES

    def facts(self) -> DiceFacts:
        return {
            **super().facts(),
            "fatal_fires": FATAL_FIRES,
            "most_cubes": MOST_CUBES,
            "longest_track": LONGEST_TRACK,
            "abilities": _icons(ABILITY),
            "path_icons": _icons(PATH_ICON),
            "raid_icons": _icons(RAID_ICON),
            "usual_places": {
                TRACKER[track.id]: [cast(tuple[float, float], (each.lat, each.lon)) for each in track.path]
                for track in built_in_sheet().trackers
            },
        }

    def board(self, game: Match, position: Position) -> DiceBoard:
        state, holds = cast(State, game.state), game.odds().holds
        trackers: list[TrackerState] = []
        for track in state.annex.trackers:
            name, written = TRACKER[track.id], track.as_json()
            trackers.append(
                {
                    "id": name,
                    "raider": has(RAIDERS, track.id),
                    "timeline": track.timeline,
                    "marks": [_named(each) for each in written.get("path", ())]
                    or [{"icon": icon} for icon in written["raids"]],
                    "bonus": raid_bonus(state, track.id),
                    "strength": strength(state, track.id),
                    "holds": holds.get(name),
                }
            )
        own_sheet = position.pop("sheet", None)
        return {
            **cast(DicePosition, position),
            "trackers": trackers,
            "red_on": _red_on(game),
            "own_sheet": own_sheet and own_sheet["name"],
        }

    def controls(self, game: Match, moves: Sequence[int], open_seats: int, words: Catalogue) -> DiceControls:
        state = cast(State, game.state)
        a_die = lowest(values_showing(state, Colour.WHITE) or 2)
        nearest = {
            "reroll": pack(Verb.REROLL, Colour.WHITE, a_die),
            "raise": pack(Verb.RAISE, Colour.WHITE, 6),
            "glory cube": Verb.GLORY_CUBE,
            "glory restore": Verb.GLORY_RESTORE,
            "glory erase": pack(Verb.GLORY_ERASE, Tracker.VANDALS),
            "end": Verb.END,
        }
        why = {verb: refusal(game, move, words) for verb, move in nearest.items()}
        if not any(state.lost[tracker] for tracker in Tracker if not has(RAIDERS, tracker)):
            why["glory erase"] = words.say("refused.no-circles")
        return {"options": [option(RULES, move) for move in moves], "why": why, "take_backs": _take_backs(game)}
