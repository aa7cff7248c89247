"""What makes a bot play as it does, as a digest, so that the results of two bots are never taken for one's."""

import ast
import glob
import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

_VALLUM = Path(__file__).parents[1]
_LONGEST_PATH = 250
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


def _source(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def our_code() -> bytes:
    """The code and data on which the play of our searching bots rests."""
    kinds = (
        "bots/**/*.py",
        "jit/*.py",
        "engine/*.py",
        "games/*/rules/*.py",
        "games/*/bot/*.py",
        "games/*/solver/*.py",
        "games/*/[bs]*.json",
    )
    paths = sorted(path.relative_to(_VALLUM).as_posix() for kind in kinds for path in _VALLUM.glob(kind))
    return hashlib.sha256(b"".join(_source(_VALLUM / path) for path in paths)).digest()


@lru_cache(maxsize=1000)
def _contents(path: Path, changed: int, size: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _file_digest(path: Path) -> bytes:
    if path.suffix == ".py":
        return hashlib.sha256(_source(path)).digest()
    return _contents(path, path.stat().st_mtime_ns, path.stat().st_size)


@cache
def _library_version(package: str) -> str:
    from importlib.metadata import packages_distributions, version  # which is slow to import

    return repr(sorted({(name, version(name)) for name in packages_distributions().get(package, ())}))


def _spec(name: str) -> ModuleSpec | None:
    """Where a module is, without running it or its package."""
    package, _, _ = name.rpartition(".")
    try:
        if not package:
            return find_spec(name)
        folders = (parent := _spec(package)) and parent.submodule_search_locations
        return PathFinder.find_spec(name.rpartition(".")[2], list(folders)) if folders else None
    except (ImportError, ValueError):
        return None


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    """Those inside functions too, and any name in quotes that is given to `import_module`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node) in ("vallum.bot", "vallum.bots"):
            yield "vallum.bots"
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
            for name in _strings(node):
                yield from [package + name] if name.startswith(".") else [name]


def _strings(tree: ast.AST) -> set[str]:
    return {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def _writes(call: ast.Call) -> bool:
    name = ast.unparse(call.func).rpartition(".")[2]
    return name.startswith(("write_", "save")) or (name == "open" and bool(_strings(call) & {"w", "a", "wb", "ab"}))


def _patterns(tree: ast.AST) -> Iterator[str]:
    """What may be a file that the code reads: `f"net-{game}.npz"` gives `net-*.npz`."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in set(ast.walk(tree)).difference(*map(ast.walk, filter(_writes, calls))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield glob.escape(node.value)
        elif isinstance(node, ast.JoinedStr):
            parts = [glob.escape(str(part.value)) if isinstance(part, ast.Constant) else "*" for part in node.values]
            if parts and re.search(r"\.\w+$", parts[-1]):
                yield "".join(parts)


def _named_files(patterns: Iterable[str], folder: Path) -> set[Path]:
    """Beside the module, in the current folder, or in a folder that is named too."""
    usable = [each for each in patterns if each.strip("./\\") and len(each) < _LONGEST_PATH and each.isprintable()]

    def found(folders: Iterable[Path]) -> set[Path]:
        names = ((base, glob.glob(os.path.expanduser(each), root_dir=base)) for base in folders for each in usable)  # noqa: PTH111, PTH207 - Path takes no absolute pattern
        return {(base / name).resolve() for base, matches in names for name in matches}

    near = found({folder, Path.cwd()})
    paths = near | found([path for path in near if path.is_dir()])
    return {path for path in paths if path.is_file() and path.suffix != ".log" and os.access(path, os.R_OK)}


def _held_paths(holder: object) -> list[str]:
    """Paths that were worked out as it was loaded, such as from the environment."""
    values = [value for name, value in getattr(holder, "__dict__", {}).items() if not name.startswith("__")]
    return [glob.escape(str(value)) for value in values if isinstance(value, str | Path)]


def own_version(bot: object, module: str) -> str:
    """Of the bot's modules, all that they import, and the files that they name. Libraries count by their version."""
    modules = [module, type(bot).__module__]
    held = [path for holder in (bot, *map(sys.modules.get, modules)) for path in _held_paths(holder)]
    own_packages = {module.partition(".")[0]}
    seen: set[str] = set()
    files: set[Path] = set()
    others: set[bytes] = set()
    while modules:
        name = modules.pop()
        package = name.partition(".")[0]
        if name in seen or not name:
            continue
        seen.add(name)
        if package == "vallum":
            if name.startswith("vallum.bot"):
                others |= {our_code(), *map(_file_digest, _VALLUM.glob("games/*/bot/weights.npz"))}
            continue
        modules.append(name.rpartition(".")[0])
        # NumPy is Vallum's own need, and the machines of a cluster may differ in it.
        spec = None if package in {*sys.stdlib_module_names, "numpy"} - own_packages else _spec(name)
        if not (spec and spec.origin and (path := Path(spec.origin).resolve()).is_file()):
            continue
        if package not in own_packages and _LIBRARY_FOLDERS & set(path.parts):
            others.add(_library_version(package).encode())
            continue
        files.add(path)
        if path.suffix == ".py":
            try:
                tree = ast.parse(path.read_bytes())
            except (SyntaxError, ValueError):  # the bot fails if it ever imports this
                continue
            modules += _imports(tree, name if spec.submodule_search_locations else name.rpartition(".")[0])
            files |= _named_files({*_patterns(tree), *held}, path.parent)
    parts = sorted([*(_file_digest(path) for path in files), *others])
    return (parts[0] if len(parts) == 1 else hashlib.sha256(b"".join(parts)).digest()).hex()[:8]
