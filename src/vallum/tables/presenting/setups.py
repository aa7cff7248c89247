"""A game's options as the new-game form needs them, so that the page knows none by name."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from vallum.engine.options import COMMON_OPTIONS, Options, OptionSpec
from vallum.engine.registry import rules_for, rules_of, variants_of
from vallum.engine.ruleset import Ruleset
from vallum.engine.spec import GameSpec
from vallum.tables.types.presenter import OptionFacts, Setup, TeamFacts


def _is_folded(option: OptionSpec) -> bool:
    return option.kind != "switch" or option.is_house_rule


def _with_variants(spec: GameSpec) -> list[OptionSpec]:
    """A game's options, and the switches that select its variants."""
    of_variants = (each for other in variants_of(spec.name) for each in other.options if each.name in other.chosen_by)
    return [*spec.options, *of_variants]


def _switch_sets(spec: GameSpec) -> Iterator[list[str]]:
    switches = [option for option in _with_variants(spec) if not _is_folded(option)]
    for count in range(len(switches) + 1):
        for chosen in combinations(switches, count):
            names = [option.name for option in chosen]
            if all({*option.implies, *option.shown_with} <= {*names} for option in chosen):
                yield names


def _option(rules: Ruleset[Any], option: OptionSpec) -> OptionFacts:
    words, key = rules.catalogue.entries, option.key
    return {
        "name": option.name,
        "kind": option.kind,
        "label": words.get(f"option.{key}") or words.get(f"name.{key}") or key.replace("-", " ").capitalize(),
        "about": words.get(f"option-hint.{key}") or words.get(f"about.{key}", ""),
        "folded": _is_folded(option),
        "replaces_difficulty": option.replaces_difficulty,
        "numbers": list(option.within or ()),
        "choices": list(rules.choices_for(option.name)),
    }


def _team(rules: Ruleset[Any], options: Options, players: int) -> TeamFacts:
    state, _ = rules.set_up(options.changed(players=players) if rules.spec.takes("players") else options)
    return {"players": players, "seats": rules.seat_count(state), "roles": [*rules.roles_for(players).names.values()]}


def _setup(game: GameSpec, switches: list[str]) -> Setup:
    options = Options.of(**dict.fromkeys(switches, True))
    rules = rules_for(game.name, options)
    spec, words, usual = rules.spec, rules.catalogue.entries, rules.set_up(options)[1]
    offered = {each.name: each for each in (*_with_variants(game), *spec.options) if each.name not in COMMON_OPTIONS}
    variant_with = {name: rules_of(other.name) for other in variants_of(game.name) for name in other.chosen_by}
    shown = [option for option in offered.values() if {*option.shown_with} <= {*switches}]
    own = [_option(variant_with.get(option.name, rules), option) for option in shown]
    levels = list(rules.difficulties_with(options).names.values())
    named = [*rules.roles_for(None).names.values(), *levels, *(name for option in own for name in option["choices"])]
    return {
        "switches": switches,
        "goal": words.get("about.goal", ""),
        "options": own,
        "teams": [_team(rules, options, players) for players in rules.players],
        "usual_players": usual.players or rules.players[0],
        "difficulties": levels,
        "usual_difficulty": usual.difficulty or "",
        "has_bot_seats": spec.has_search,
        "has_online_play": spec.has_online_play,
        "has_private_hands": spec.has_private_hands,
        "name": {name: words.get(f"name.{name}", name) for name in named},
        "about": {name: words[f"about.{name}"] for name in named if f"about.{name}" in words},
    }


def setups(rules: Ruleset[Any]) -> list[Setup]:
    return [_setup(rules.spec, switches) for switches in _switch_sets(rules.spec)]
