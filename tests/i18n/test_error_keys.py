"""No error that the server can reach is worded in the source, and every key that the source names exists."""

import ast
import pickle
import re
import string
from contextvars import copy_context
from pathlib import Path

import pytest
import tiny_variant

import vallum
import vallum.server.app  # which defines every request
from vallum.core.schema import Schema
from vallum.engine.registry import rules_of
from vallum.engine.starting import from_record
from vallum.games.fall_of_rome.rules.reading import RomePosition
from vallum.games.on_the_brink.rules.reading import BrinkPosition
from vallum.games.pandemic.rules.reading import schemas_in
from vallum.games.rome_must_fall.rules.position import DicePosition
from vallum.i18n.catalogue import entries_of, speak
from vallum.tables.requests import Body

SOURCE = Path(vallum.__file__).parent
PACKAGES = [".".join(file.parents[1].relative_to(SOURCE.parent).parts) for file in SOURCE.rglob("en.toml")]
# The terminal, the laboratory, the environments and what only they use: extras, and files of weights.
OUT_OF_REACH = re.compile(
    r"(cli|lab|rl|bots/training)/|core/extras\.py|bots/(weights|__init__)\.py"
    r"|games/\w+/(commands/|training/|terminal/|(terminal|rl|bot/players)\.py)"
)
BUGS = {"AttributeError", "TypeError", "NotImplementedError", "IndexError"}
WORDING = {"message", "say", "tell", "_impossible", "_of_roles"}
PLACING = {"at", "in_file", "at_line"}


def sources():
    names = (path.relative_to(SOURCE).as_posix() for path in sorted(SOURCE.rglob("*.py")))
    return {name: ast.parse((SOURCE / name).read_text("utf-8")) for name in names if not OUT_OF_REACH.match(name)}


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def is_prose(node, variables):
    """Whether any text that is written in the source ends up in this message."""
    if isinstance(node, ast.Name):
        rest = {name: values for name, values in variables.items() if name != node.id}
        return any(is_prose(value, rest) for value in variables.get(node.id, ()))
    if called(node) in WORDING:  # its key is no prose, and nor is a name among its arguments
        parts = (each for argument in node.keywords for each in ast.walk(argument))
        texts = [each.value for each in parts if isinstance(each, ast.Constant)]
        return any(isinstance(text, str) and re.search(r"\w \w", text) for text in texts)
    if called(node) in PLACING:
        return is_prose(node.args[1], variables)
    if called(node) == "with_guess":
        return is_prose(node.args[0], variables)
    if isinstance(node, ast.Subscript | ast.Compare):
        return False
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(re.search("[A-Za-z]", node.value))
    return any(is_prose(child, variables) for child in ast.iter_child_nodes(node))


def assigned_in(statements):
    variables = {}
    for node in statements:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                variables.setdefault(ast.unparse(target), []).append(node.value)
    return variables


def worded_errors(tree):
    """A `ValueError` reaches a user only through Pydantic or a vocabulary; elsewhere it is a bug's."""
    is_validating = bool(re.search(r"\b(pydantic|Vocabulary)\b", ast.unparse(tree)))
    found = set()
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)):
        variables = assigned_in(tree.body) | assigned_in(ast.walk(function))
        for node in ast.walk(function):
            kind, message = None, None
            if isinstance(node, ast.Raise) and (kind := called(node.exc)) and node.exc.args:
                message = None if kind.startswith("_") else node.exc.args[-1 if kind == "HTTPException" else 0]
            elif called(node) == "require" and len(node.args) == 3:
                message = node.args[2]
            is_bug = kind in BUGS or (kind == "ValueError" and not is_validating)
            if message and not is_bug and is_prose(message, variables):
                found.add(node.lineno)
    return sorted(found)


def test_no_error_is_worded_in_the_source():
    assert [f"{name}:{line}" for name, tree in sources().items() for line in worded_errors(tree)] == []


@pytest.mark.parametrize(
    "body",
    [
        'raise OptionError("no good")',
        'raise error(f"{path}: bad") from None',
        'cause = "too late" if late else WORDS.say("a.b"); raise RefusedError(cause)',
        'raise OptionError(at("seed", "no good"))',
        'raise RefusedError(WORDS.say("limit.rate", what="new games"))',
        'raise HTTPException(404, "gone")',
        'require(fits, "piles", "do not fit")',
        'import pydantic; raise ValueError("empty")',
    ],
)
def test_a_worded_error_is_noticed(body):
    assert worded_errors(ast.parse(f"def refuse():\n    {body}")) == [2]


def test_every_key_in_the_source_is_in_a_catalogue_and_is_given_its_values():
    needs = {}
    for key, text in (entry for package in PACKAGES for entry in entries_of(package, "en").items()):
        needs.setdefault(key, []).append({name for _, name, _, _ in string.Formatter().parse(text) if name})
    calls = [node for tree in sources().values() for node in ast.walk(tree) if called(node) in ("message", "say")]
    named = [call for call in calls if call.args and isinstance(call.args[0], ast.Constant) and call.args[0].value]
    assert len(named) > 150
    for call in named:
        key, given = call.args[0].value, {argument.arg for argument in call.keywords}
        assert key in needs
        assert None in given or any(needed <= given for needed in needs[key]), key


def test_every_field_of_a_file_or_request_has_a_japanese_name():
    def with_subclasses(model):
        return [model, *(each for subclass in model.__subclasses__() for each in with_subclasses(subclass))]

    _, pandemic_position = schemas_in(rules_of("pandemic").words)
    models = [*with_subclasses(Schema), *with_subclasses(Body)]
    assert {pandemic_position, BrinkPosition, RomePosition, DicePosition} < {*models}
    japanese = entries_of("vallum.i18n", "ja")
    fields = {name for model in models for name in model.model_fields} - {"key", "page", "language"}  # a socket's
    fields -= {*tiny_variant.SPEC.chosen_by}  # there if another test has read a position of it
    assert sorted(name for name in fields if not {f"field.{name}", f"name.{name}"} & {*japanese}) == []


def test_an_error_is_worded_when_it_is_shown_even_after_pickling():
    with pytest.raises(vallum.RecordError) as refusal:
        from_record("vallum-record: 1\ngame: pandemic\nrules: 1\nroles: medic, medic")
    copy = pickle.loads(pickle.dumps(refusal.value))

    def in_japanese():
        speak("ja")
        return str(copy)

    assert type(copy) is vallum.RecordError
    assert copy_context().run(in_japanese) == "4行目：役割（roles）：衛生兵が2回指定されています"
    assert str(copy) == "line 4: roles: medic is given twice"
