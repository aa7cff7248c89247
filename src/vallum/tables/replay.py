"""The replay of a game that is over: where it stops, and the caption that names each move."""

from typing import Any, cast

from vallum.coach.plans import WholeMove
from vallum.engine.codes import NONE
from vallum.engine.match import Match
from vallum.i18n.vocabulary import SEAT
from vallum.tables.advice import move_in_words
from vallum.tables.presenting.presenter import option
from vallum.tables.privacy import step_numbers
from vallum.tables.scene import scene_at, words_of
from vallum.tables.table import Table
from vallum.tables.types.scene import TableScene


def _decisions(game: Match, steps: range) -> list[int]:
    """All but the closing of a window."""
    return [n for n in steps if game.steps[n].seat != NONE and game.steps[n].code != game.rules.closes_window]


def replay_stops(game: Match) -> list[int]:
    """Before each move, whose follow-ups go with it, around each correction, and at the end."""
    stops, follows_correction = [], False
    for number in _decisions(game, range(len(game.steps))):
        is_correction = bool(game.steps[number].correction)
        if is_correction or follows_correction or not game.rules.is_mid_move(game.state_before(number)):
            stops.append(number)
        follows_correction = is_correction
    return [*stops, len(game.steps)]


def caption(table: Table, steps: range) -> str:
    """The move that was made between two stops."""
    game, words = table.game, words_of(table).extended("vallum.tables.presenting")
    rules, made = game.rules, _decisions(game, steps)
    if game.steps[steps[0]].correction:
        return words.say("happened.corrected")
    codes, actor = tuple(game.steps[n].code for n in made), game.actor_of(made[0])
    parts = option(rules, codes[0])
    if not game.spec.has_cards:
        key = f"caption.{game.name}.{parts['verb'].replace(' ', '-')}"
        return words.say(key, **cast(dict[str, Any], parts)) if key in words.entries else parts["moves"][0]
    move = move_in_words(rules, words, WholeMove(codes, (SEAT.read(actor),) * len(codes), ()))
    wording = words.entries[f"step.{parts['verb'].split()[0]}"]
    names_actor = "{player}" in wording or parts["verb"] == "start"
    return move if names_actor else words.say("caption.move", seat=actor, move=move)


def replay_scene(table: Table, stop: int) -> TableScene:
    """At one stop, with the whole log up to there."""
    stops = replay_stops(table.game)
    stop = min(stop, len(stops) - 1)
    previous = stops[max(stop - 1, 0)]
    said = caption(table, range(previous, stops[stop])) if stop else None
    return scene_at(table, stops[stop]) | {
        "replay": {
            "stop": stop,
            "stops": len(stops),
            "previous_step": step_numbers(table.game)[previous],
            "caption": said,
        }
    }
