"""Rome Must Fall as `Match` sees it."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from vallum.engine import components
from vallum.engine.codes import Journal
from vallum.engine.happenings import Happening
from vallum.engine.odds import Odds
from vallum.engine.options import Options, read_count, read_name
from vallum.engine.ruleset import Position, Ruleset
from vallum.games.rome_must_fall.rules import refusals
from vallum.games.rome_must_fall.rules.barbarians import attacker, cubes_needed, shortfall
from vallum.games.rome_must_fall.rules.notation import (
    CATALOGUE,
    COLOUR,
    HAPPENING_READER,
    NOTATION,
    PATH_ICON,
    RAID_ICON,
    STEP,
    TRACKER,
)
from vallum.games.rome_must_fall.rules.position import read_position, require_stated, write_fields
from vallum.games.rome_must_fall.rules.romans import SIX, colour_to_roll, unassigned_values
from vallum.games.rome_must_fall.rules.sheet import Sheet, Track, built_in_sheet, read_sheet
from vallum.games.rome_must_fall.rules.state import (
    ALL_ABILITIES,
    MOST_CUBES,
    SIDES,
    TRACKERS,
    Colour,
    Ending,
    Phase,
    State,
)
from vallum.games.rome_must_fall.spec import SPEC
from vallum.i18n.catalogue import Message
from vallum.i18n.vocabulary import Vocabulary
from vallum.jit.enums import names_of

DIFFICULTY = Vocabulary("difficulty", {4: "easy", 2: "normal", 0: "hard"})  # by the cubes at the start


def _own_sheet(sheet: Sheet) -> dict[str, Any] | None:
    return None if sheet == built_in_sheet() else sheet.as_json()


def _with_place(sheet: Sheet, happening: Happening) -> Happening:
    """Add the name that the sheet gives a circle."""
    tracker, circle = TRACKER.read(happening.args["tracker"]), cast(int, happening.args["circle"])
    name = next(track for track in sheet.trackers if track.id == tracker).path[circle - 1].name
    return HAPPENING_READER.happening(happening.kind, {**happening.args, "place": name or f"#{circle}"})


def _public_track(track: Track) -> components.Track:
    circles = [components.Space(circle.name, PATH_ICON[circle.icon] if circle.icon else None) for circle in track.path]
    boxes = [components.Space("", RAID_ICON[icon] if icon else None) for icon in track.raids]
    return components.Track(TRACKER[track.id], tuple(track.timeline), (*circles, *boxes))


class RomeMustFall(Ruleset[State]):
    difficulties = DIFFICULTY
    reasons = Vocabulary("reason", names_of(Ending))
    winning_reasons = frozenset({Ending.BRILLIANT, Ending.SURVIVED})
    catalogue = CATALOGUE
    notation = NOTATION
    happening_reader = HAPPENING_READER

    def lay_out(self, options: Options) -> tuple[State, Options]:
        if options.players is not None:
            read_count("players", options.players, 1, 1)
        state, sheet = State(), read_sheet(options.own.get("sheet"))
        sheet.lay_into(state)
        state.turn, state.abilities = 1, ALL_ABILITIES
        state.cubes = read_name(
            "difficulty", DIFFICULTY, "normal" if options.difficulty is None else options.difficulty
        )
        return state, Options.of(difficulty=DIFFICULTY[state.cubes], sheet=_own_sheet(sheet))

    def read_position(self, position: Mapping[str, Any]) -> State:
        return read_position(position)

    def require_stated(self, state: State, stated: Collection[str]) -> None:
        require_stated(state, stated)

    def position_fields(self, state: State) -> Position:
        sheet = _own_sheet(state.annex)
        return write_fields(state) | ({"sheet": sheet} if sheet else {})

    def happenings(self, state: State, journal: Journal) -> tuple[Happening, ...]:
        return tuple(
            _with_place(state.annex, each) if "circle" in each.args else each
            for each in HAPPENING_READER.drain(journal)
        )

    def is_spent(self, state: State, moves: Collection[str]) -> bool:
        return not any(move.startswith("assign") for move in moves)

    def check(self, state: State, move: int) -> None:
        refusals.check(state, move, self.prompt(state))

    def prompt(self, state: State) -> Message:
        if state.phase == Phase.HOLD:
            return CATALOGUE.message("prompt.hold", tracker=TRACKER[attacker(state)], count=shortfall(state))
        if state.phase == Phase.ATTACK:
            return CATALOGUE.message("prompt.attack", tracker=TRACKER[attacker(state)])
        if state.phase in (Phase.ROLL, Phase.REROLL):
            return CATALOGUE.message("prompt.roll", colour=COLOUR[colour_to_roll(state)])
        return CATALOGUE.message(f"prompt.{STEP[state.phase] if unassigned_values(state) else 'end'}")

    def map_of(self, state: State) -> components.Map:
        return components.Map(tracks={track.id: track for track in map(_public_track, state.annex.trackers)})

    def closeness(self, state: State) -> dict[str, int]:
        lost = sum(state.lost[tracker] for tracker in range(TRACKERS))
        return {"fires": state.fires, "circles_lost": lost, "cubes_left": state.cubes}

    def picture(self, state: State, position: Position) -> str:
        from vallum.games.rome_must_fall.svg import draw_sheet

        return draw_sheet(state, position)

    def odds(self, state: State) -> Odds:
        holds = {}
        for place in range(state.resolved, TRACKERS):
            tracker = state.order[place]
            rolled = state.black and place == state.resolved
            blacks = [state.black] if rolled else range(1, SIDES[Colour.BLACK] + 1)
            holds[TRACKER[tracker]] = {
                die: tuple(
                    sum(cubes_needed(state, tracker, die, black) <= cubes for black in blacks) / len(blacks)
                    for cubes in range(MOST_CUBES + 1)
                )
                for die in range(1, SIX + 1)
            }
        return Odds(holds=holds)


RULES = RomeMustFall(SPEC)
