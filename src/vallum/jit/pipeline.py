"""Has LLVM optimise the rules once, together.

Left alone, Numba optimises each function and makes its machine code anew for every function above it in the chain of
calls, which multiplies the time that a deep program takes to compile.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class RuleLibrary(JITCodeLibrary):
    """The code of a rule that only other rules call. It never becomes machine code by itself."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> "RuleLibrary":
        return self

    def set_env(self, name: str, environment: object) -> None:
        """Numba asks this of `codegen`. Rules touch no Python object, so they need no environment."""


def linking_order(libraries: list[Any]) -> list[Any]:
    """These and all that they call, callers first, as LLVM drops what nothing has called yet."""
    callees_first: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in callees_first:
            for callee in library._linking_libraries if isinstance(library, RuleLibrary) else ():
                visit(callee)
            callees_first[library] = None

    for library in libraries:
        visit(library)
    return list(reversed(callees_first))


class _Whole(JITCodeLibrary):
    """The code of an entry point, with all that it calls."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._linking_libraries = linking_order(self._linking_libraries)
        super().finalize()


class RulePipeline(Compiler):
    library_type: Any = RuleLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_type(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class EntryPipeline(RulePipeline):
    library_type = _Whole
