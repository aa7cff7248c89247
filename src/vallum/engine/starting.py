"""The three ways to start a game: from options, from a position, and from a record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vallum.core.causes import CORE, at, at_line, given, in_file, place_of, reason_of
from vallum.core.errors import IllegalMoveError, OptionError, PositionError, RecordError, VallumError
from vallum.core.files import FilePath, parse_json, read_text, shown
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.correcting import correct
from vallum.engine.hooks import GameState, draw_roles
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.record import Header, Record, is_correction, read_correction, read_record
from vallum.engine.registry import rules_for, rules_of, spec_of, suggesting_variants, variants_of
from vallum.engine.ruleset import POSITION_VERSION, Ruleset
from vallum.i18n.catalogue import Message
from vallum.i18n.vocabulary import LONGEST_NAME, squash


def new_match(name: str, options: Options, *, seed: int | None = None, manual: bool = False) -> Match:
    return from_options(name, options, check_seed(seed)).start(manual=manual)


def from_position(position: Mapping[str, Any] | str, *, seed: int | None = None, manual: bool = False) -> Match:
    """Start from a position, given as plain data or as JSON text.

    Text is somebody's file, so it may not leave out a field whose default would mislead.
    """
    data = parse_json(position, PositionError) if isinstance(position, str) else position
    game = _from_position(data, check_seed(seed))
    if isinstance(position, str):
        game.rules.require_stated(game.state, _stated(data))
    return game.start(manual=manual)


def load(path: FilePath, *, seed: int | None = None, manual: bool = False) -> Match:
    """Replay a saved record. Unless another `seed` is given, the game keeps its deal."""
    seed = None if seed is None else check_seed(seed)
    text = read_text(path, RecordError)
    try:
        return from_record(text, seed=seed, manual=manual)
    except RecordError as problem:
        raise RecordError(in_file(shown(path), problem)) from None


def from_record(text: str, *, seed: int | None = None, manual: bool = False) -> Match:
    """`load`, for a record that is already in a string."""
    record = read_record(text)
    game = _from_header(record, None if seed is None else check_seed(seed))
    game.header = replace(game.header, every_window=record.header.every_window)
    for number, step in record.steps:
        try:
            if is_correction(step):
                correct(game, read_correction(step))
            else:
                game.play(step)
        except (PositionError, RecordError) as problem:
            raise RecordError(
                at_line(number, CORE.message("record.cannot-correct", cause=reason_of(problem)))
            ) from None
        except IllegalMoveError as problem:
            cause = CORE.message("record.cannot-play", step=step, cause=problem.reason)
            raise RecordError(at_line(number, cause)) from None
    return game.start(manual=manual)


def from_options(name: str, options: Options, seed: int, revision: int | None = None) -> Match:
    """A game that awaits its first chance step, and is manual until it is handed over."""
    rules = rules_for(name, options)
    revision = revision or rules.revision
    with suggesting_variants(rules.spec, lambda variant: variant.set_up(options)):
        state, checked = rules.set_up_as_of(revision, options)
    draw_roles(state, seed_key(seed))
    return Match(rules, state, Header(rules.spec.base_name, revision, replace(checked, roles=rules.roles(state))), seed)


def from_state(rules: Ruleset[Any], state: GameState, seed: int, every_window: bool) -> Match:
    """A game without a history, from any moment. It is manual until it is handed over."""
    position = rules.write_position(state)
    header = Header(rules.spec.base_name, rules.latest_revision_for(state), Options(), position, None, every_window)
    game = Match(rules, state, header, seed)
    game.began_anywhere = True
    return game


def _field(position: Mapping[Any, Any], name: str) -> Any:
    spelled = (key for key in position if isinstance(key, str) and squash(key[:LONGEST_NAME]) == name)
    return position.get(next(spelled, name))


def _stated(position: Any) -> set[str]:
    """An empty list of piles says no more than none."""
    fields = {squash(key): value for key, value in position.items()}
    return {name for name, value in fields.items() if value is not None and (value or name != "piles")}


def _rules_of_position(position: Mapping[Any, Any]) -> tuple[Ruleset[Any], Mapping[Any, Any]]:
    """Its game or variant, and the position without the switches of variants that it turns off."""
    spec = spec_of(_field(position, "game"))
    for variant in variants_of(spec.name):
        switches = [*map(squash, variant.chosen_by)]
        if any(_field(position, switch) for switch in switches):
            return rules_of(variant.name), position
        position = {key: value for key, value in position.items() if squash(str(key)[:LONGEST_NAME]) not in switches}
    return rules_of(spec.name), position


def _from_position(position: object, seed: int) -> Match:
    if not isinstance(position, Mapping):
        raise PositionError(CORE.message("position.not-object", value=given(position)))
    if _field(position, "game") is None:
        raise PositionError(at("game", CORE.message("invalid.missing")))
    if (version := _field(position, "version")) not in (None, POSITION_VERSION, str(POSITION_VERSION)):
        raise PositionError(
            at("version", CORE.message("position.version", known=POSITION_VERSION, value=given(version)))
        )
    try:
        rules, position = _rules_of_position(position)
    except OptionError as problem:
        raise PositionError(reason_of(problem)) from None
    with suggesting_variants(rules.spec, lambda variant: variant.read_position(position)):
        state = rules.read_position(position)
    header = Header(rules.spec.base_name, rules.latest_revision_for(state), Options(), rules.write_position(state))
    return Match(rules, state, header, seed)


def _unknown_revision(revision: int, latest: int) -> Message:
    known = CORE.message("record.revisions" if latest > 1 else "record.one-revision", latest=latest)
    return CORE.message("record.newer" if revision > latest else "record.revision", revision=revision, known=known)


def _from_header(record: Record, seed: int | None) -> Match:
    header = record.header
    try:
        rules = rules_for(header.game, header.options)
        if header.rules not in rules.spec.revisions:
            raise OptionError(at("rules", _unknown_revision(header.rules, rules.revision)))
        seed = check_seed(header.seed if seed is None else seed)
        if header.position is None:
            game = from_options(header.game, header.options, seed, header.rules)
            if game.header.options.roles and not header.options.roles:
                raise OptionError(CORE.message("record.no-header", key="roles"))
            return game
        header.options.refuse_all_but(CORE.message("option.from-position"))
        try:
            earlier = {"rules": header.rules} if header.rules < rules.revision else {}
            game = _from_position(header.position | earlier, seed)
        except VallumError as problem:
            raise OptionError(at("position", problem)) from None
        if game.spec.base_name != rules.spec.base_name:
            raise OptionError(at("position", CORE.message("record.other-game", other=game.name, game=rules.name)))
        game.header = replace(game.header, rules=min(header.rules, game.header.rules))
    except VallumError as problem:
        line = record.header_lines.get((place_of(problem) or "").replace("_", "-"))
        raise RecordError(at_line(line, problem) if line else reason_of(problem)) from None
    return game
