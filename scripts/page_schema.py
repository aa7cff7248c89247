"""Print the JSON schema of all that the page is sent. `make types` turns it into `web/src/api/generated.ts`."""

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypeAliasType, is_typeddict

import vallum
from vallum.engine.registry import game_names
from vallum.tables.types.online import Scene

PACKAGE = Path(vallum.__file__).parent
MODULES = ("tables/types/[!_]*.py", "games/*/types.py")


class WithoutFieldTitles(GenerateJsonSchema):
    """Every title would become a TypeScript type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def declared_types() -> Iterator[Any]:
    """All but the scene for scripts, which the page never gets."""
    for file in sorted(file for pattern in MODULES for file in PACKAGE.glob(pattern)):
        module = import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
        for each in vars(module).values():
            is_type = is_typeddict(each) or isinstance(each, TypeAliasType)
            if is_type and each.__module__ == module.__name__ and each is not Scene:
                yield each


def page_schema() -> dict[str, Any]:
    adapters = [(each, "serialization", TypeAdapter(each)) for each in declared_types()]
    _, schema = TypeAdapter.json_schemas(adapters, schema_generator=WithoutFieldTitles)
    schema["$defs"]["GameName"]["enum"] = sorted(game_names())
    return schema


if __name__ == "__main__":
    print(json.dumps(page_schema()))
