"""What a missing extra says."""

from importlib.util import find_spec

from vallum.core.errors import VallumError


class MissingExtraError(VallumError, ImportError):
    """An optional dependency is not installed."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra. In Vallum's folder, run: "
            f'pip install -c constraints.txt ".[{extra}]"'
            f" (or anywhere: pip install {' '.join(missing)})"
        )
