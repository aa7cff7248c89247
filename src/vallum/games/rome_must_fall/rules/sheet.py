"""The game sheet: reading a user's own, checking it, and laying it into a state."""

import json
import os
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from vallum.core.causes import at, given, in_file
from vallum.core.errors import SheetError
from vallum.core.files import parse_json, read_text, shown
from vallum.core.schema import Schema, between, named, validate
from vallum.games.rome_must_fall.rules.notation import CATALOGUE, PATH_ICON, RAID_ICON, TRACKER
from vallum.games.rome_must_fall.rules.state import LONGEST_TRACK, RAIDERS, TRACKERS, TURNS, Icon, State
from vallum.jit.bits import has

VERSION = 1
HIGHEST_VALUE = 9

_blank_if_null = BeforeValidator(lambda name: "" if name is None else name)
Name = Annotated[
    str, Field(max_length=80), BeforeValidator(lambda name: name.strip() if isinstance(name, str) else name)
]


class Circle(Schema):
    name: Name = ""
    icon: Annotated[int, named(PATH_ICON), _blank_if_null] = Icon.NONE
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, Field(ge=-180, le=180)] | None = None


class Track(Schema):
    id: Annotated[int, named(TRACKER)]
    name: Name | None = None
    timeline: list[Annotated[int, between(0, HIGHEST_VALUE)]]
    path: list[Annotated[Circle, BeforeValidator(lambda it: {"name": it} if isinstance(it, str) else it)]] = []
    raids: list[Annotated[int, named(RAID_ICON), _blank_if_null]] = []

    @property
    def icons(self) -> list[int]:
        return self.raids or [circle.icon for circle in self.path]

    @model_validator(mode="after")
    def _check(self) -> Self:
        own, other = ("raids", "path") if has(RAIDERS, self.id) else ("path", "raids")
        name = TRACKER[self.id]
        if len(self.timeline) != TURNS:
            raise ValueError(CATALOGUE.message("sheet.timeline", name=name, turns=TURNS, count=len(self.timeline)))
        if getattr(self, other):
            raise ValueError(CATALOGUE.message("sheet.other-track", name=name, own=own, other=other))
        if not 1 <= len(self.icons) <= LONGEST_TRACK:
            raise ValueError(
                CATALOGUE.message("sheet.length", name=name, own=own, limit=LONGEST_TRACK, count=len(self.icons))
            )
        return self

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"id": TRACKER[self.id], "timeline": list(self.timeline)}
        if self.name is not None:
            data["name"] = self.name
        if self.raids:
            return data | {"raids": [RAID_ICON[icon] if icon else None for icon in self.raids]}
        icons = [PATH_ICON[icon] if icon else None for icon in self.icons]
        circles = [circle.model_dump(exclude_none=True) for circle in self.path]
        return data | {"path": [circle | {"icon": icon} for circle, icon in zip(circles, icons, strict=True)]}


class Sheet(Schema):
    version: Annotated[int, between(0, 999)] = VERSION
    name: Name = ""
    sources: Any = None  # free notes, which no game keeps
    trackers: list[Track]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.version != VERSION:
            raise ValueError(at("version", CATALOGUE.message("sheet.version", known=VERSION, version=self.version)))
        ids = [track.id for track in self.trackers]
        for tracker, name in TRACKER.names.items():
            if ids.count(tracker) > 1:
                raise ValueError(at("trackers", CATALOGUE.message("sheet.twice", name=name)))
        if len(ids) < TRACKERS:
            names = tuple(name for tracker, name in TRACKER.names.items() if tracker not in ids)
            raise ValueError(at("trackers", CATALOGUE.message("sheet.missing", names=names)))
        return self

    def as_json(self) -> dict[str, Any]:
        return {"version": VERSION, "name": self.name, "trackers": [track.as_json() for track in self.trackers]}

    def lay_into(self, state: State) -> None:
        state.annex = self
        for place, track in enumerate(self.trackers):
            state.order[place] = track.id
            state.track_lengths[track.id] = len(track.icons)
            for turn, value in enumerate(track.timeline):
                state.timelines[track.id, turn] = value
            for mark, icon in enumerate(track.icons):
                state.icons[track.id, mark] = icon


def checked_sheet(data: object) -> Sheet:
    return validate(Sheet, data, SheetError, CATALOGUE)


def built_in_text() -> str:
    return (resources.files("vallum.games.rome_must_fall") / "sheet.json").read_text("utf-8")


@cache
def built_in_sheet() -> Sheet:
    return checked_sheet(json.loads(built_in_text()))


def read_sheet(source: object) -> Sheet:
    """A sheet from a file's name or from plain data; the built-in one for `None`."""
    if source is None:
        return built_in_sheet()
    if not isinstance(source, str | os.PathLike | Mapping):
        raise SheetError(at("sheet", CATALOGUE.message("sheet.source", value=given(source))))
    text = None if isinstance(source, Mapping) else read_text(source, SheetError)
    try:
        return checked_sheet(source if text is None else parse_json(text, SheetError))
    except SheetError as problem:
        placed = at("sheet", problem) if isinstance(source, Mapping) else in_file(shown(source), problem)
        raise SheetError(placed) from None
