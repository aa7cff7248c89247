"""Bots that are given as objects. They may come from a script or a notebook, where no other process can import them."""

import hashlib
import inspect
import io
import pickle
import secrets
import sys
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from vallum.bots.versions import own_version
from vallum.core.errors import OptionError
from vallum.i18n.quoting import printable

_PROTOCOL = 5
# What Python itself notes in a class, such as where it stands in its file, or caches there later.
_NOT_BEHAVIOUR = ("__firstlineno__", "__slotnames__", "__doc__", "__dict__", "__weakref__", "_abc_impl")


def _is_importable(defined: Any) -> bool:
    return defined.__module__ != "__main__" and "<" not in defined.__qualname__ and defined.__module__ in sys.modules


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


class _Describer(pickle.Pickler):
    """It writes what is never read, but is the same in every process. Code that cannot be imported goes by its text."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, _PROTOCOL)
        self.modules: set[str] = set()

    def persistent_id(self, value: Any) -> bytes | None:
        """A pickle would tell equal strings apart by their identity, and list a set in an order of the moment."""
        if isinstance(value, str):
            return value.encode(errors="backslashreplace")
        if isinstance(value, set | frozenset):
            return b"".join(sorted(_description(each)[0] for each in value))
        return None

    def _parts(self, value: Any) -> object:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
            return value.__name__
        if isinstance(value, CodeType):
            return value.co_code, value.co_consts, value.co_names
        if isinstance(value, type | FunctionType) and _is_importable(value):
            self.modules.add(value.__module__)
            return value.__module__, value.__qualname__
        if isinstance(value, type):
            return value.__bases__, [each for each in vars(value).items() if each[0] not in _NOT_BEHAVIOUR]
        if isinstance(value, FunctionType):
            used = sorted(_names_in(value.__code__) & value.__globals__.keys())
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = value.__defaults__, value.__kwdefaults__
            return value.__code__, defaults, held, [value.__globals__[name] for name in used]
        if isinstance(value, property):
            return value.fget
        if wrapped := inspect.getattr_static(value, "__wrapped__", None):  # as by `njit` or `cache`
            return value.__wrapped__ if hasattr(value, "__wrapped__") else repr(wrapped)
        try:
            reduced = value.__reduce_ex__(_PROTOCOL)
        except Exception:  # such as an open file or a lock, which says nothing of how the bot plays
            return type(value).__name__
        return reduced if isinstance(reduced, str) else [*reduced[:3], *(list(each or ()) for each in reduced[3:5])]

    def reducer_override(self, value: Any) -> Any:
        # The parts are given as a state, which is written after the value is noted, so that a cycle ends.
        return NotImplemented if value is object else (object, (), [self._parts(value)])


def _description(value: object) -> tuple[bytes, set[str]]:
    describer = _Describer(file := io.BytesIO())
    describer.dump(value)
    return hashlib.sha256(file.getvalue()).digest(), describer.modules


@lru_cache(maxsize=8)
def _unpickled(data: bytes) -> object:
    return pickle.loads(data)


class BotObject:
    """A bot, its class, or a function that makes it. Another process is sent a copy, with any code that it lacks."""

    def __init__(self, source: object) -> None:
        self._source, self._identity = source, id(source)
        self.name = printable(str(getattr(source, "__name__", type(source).__name__)))
        try:
            self._digest, modules = _description(source)
        except Exception:  # it is too deep, or too strange. Such a bot still plays, but its runs do not resume.
            self._digest, modules = secrets.token_bytes(8), set()
        libraries = {*sys.stdlib_module_names, "numpy", "__main__"}
        self._modules = sorted(name for name in modules if name.partition(".")[0] not in libraries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BotObject) and (self._identity, self._digest) == (other._identity, other._digest)

    def __hash__(self) -> int:
        return self._identity

    @property
    def source(self) -> object:
        return _unpickled(self.pickled) if self._source is None else self._source

    @cached_property
    def version(self) -> str:
        """Of the object as it was given, and of the modules that it uses as this process has them."""
        imported = (own_version(None, name).encode() for name in self._modules)
        return hashlib.sha256(b"".join([self._digest, *imported])).hexdigest()[:8]

    @cached_property
    def pickled(self) -> bytes:
        import cloudpickle

        try:
            return bytes(cloudpickle.dumps(self._source))
        except Exception as problem:
            cause = printable(str(problem)[:200])
            raise OptionError(
                f"bot: {self.name} cannot be sent to another process ({cause}), so use one worker, on this computer"
            ) from problem

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name != "version"}
        return kept | {"_source": None, "pickled": self.pickled}
