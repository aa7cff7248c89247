"""The types of what a table sends. They are plain dictionaries at run time, and each game adds its own in `types.py`.

The page's TypeScript types (`make types`) and the answers in the OpenAPI document are generated from them.
"""

from pydantic import ConfigDict, with_config
from typing_extensions import TypeAliasType, TypedDict  # before Python 3.12, Pydantic cannot read those of `typing`

GameName = TypeAliasType("GameName", str)


@with_config(ConfigDict(use_attribute_docstrings=True))
class Shape(TypedDict):
    """The base of every type here. It makes the docstrings of fields part of their schema."""
