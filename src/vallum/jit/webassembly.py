"""Compiles a rule to a WebAssembly module with SIMD, from the same twins as the native code.

The module exports one function, `run`. It takes an address for each struct and a 64-bit integer for each number, and
gives a 64-bit integer. A struct has the same bytes as in Python, so a caller only copies it in and out.

The whole program is one LLVM module that calls no library, so it needs no linker: LLVM's object file is a valid module
as it stands, with its constants from address 0 up. It imports its memory, stack pointer and table of functions, which
`web/src/search/module.ts` supplies.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import llvmlite
from filelock import FileLock
from llvmlite import binding as llvm
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from vallum.core.errors import VallumError
from vallum.core.files import write_file
from vallum.core.folders import cache_folder
from vallum.jit.compiler import OPTIONS, EntryPoint, entry_point
from vallum.jit.pipeline import RuleLibrary, RulePipeline, linking_order

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128"
_PROCESSOR = "generic"
_SUPPLIED = {"__linear_memory", "__stack_pointer", "__indirect_function_table"}
# WebAssembly cannot shift 128 bits, as large sets have, by a variable count. LLVM calls these instead.
_SHIFTS = """
    declare i64 @llvm.fshl.i64(i64, i64, i64)
    declare i64 @llvm.fshr.i64(i64, i64, i64)

    define void @__ashlti3(ptr %result, i64 %low, i64 %high, i32 %count) {
        %wide = zext i32 %count to i64
        %lower = call i64 @llvm.fshl.i64(i64 %low, i64 0, i64 %wide)
        %upper = call i64 @llvm.fshl.i64(i64 %high, i64 %low, i64 %wide)
        %far = icmp uge i32 %count, 64
        %first = select i1 %far, i64 0, i64 %lower
        %second = select i1 %far, i64 %lower, i64 %upper
        %next = getelementptr i64, ptr %result, i32 1
        store i64 %first, ptr %result
        store i64 %second, ptr %next
        ret void
    }

    define void @__lshrti3(ptr %result, i64 %low, i64 %high, i32 %count) {
        %wide = zext i32 %count to i64
        %lower = call i64 @llvm.fshr.i64(i64 %high, i64 %low, i64 %wide)
        %upper = call i64 @llvm.fshr.i64(i64 0, i64 %high, i64 %wide)
        %far = icmp uge i32 %count, 64
        %first = select i1 %far, i64 %upper, i64 %lower
        %second = select i1 %far, i64 0, i64 %upper
        %next = getelementptr i64, ptr %result, i32 1
        store i64 %first, ptr %result
        store i64 %second, ptr %next
        ret void
    }"""
_LONGEST_WAIT = 900  # seconds, for another process that compiles the same module


class _PortableLibrary(RuleLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Numba would optimise for this machine, and so fix the size of a pointer."""


class _PortablePipeline(RulePipeline):
    library_type = _PortableLibrary


def _exported(callee: str, signature: tuple[Any, ...]) -> str:
    """`run`, in LLVM's language. A function of Numba's gives a status, and writes its result through a pointer."""
    kinds = ["ptr" if isinstance(kind, types.Record) else "i64" for kind in signature]
    arguments = ", ".join(f"{kind} %argument{place}" for place, kind in enumerate(kinds))
    return f"""
        declare i32 @"{callee}"(ptr, ptr, {", ".join(kinds)})
        declare void @llvm.trap()

        define i64 @run({arguments}) "wasm-export-name"="run" {{
            %result = alloca i64
            %exception = alloca ptr
            store i64 0, ptr %result
            %status = call i32 @"{callee}"(ptr %result, ptr %exception, {arguments})
            switch i32 %status, label %raised [i32 0, label %returned  i32 -2, label %returned]
        returned:
            %value = load i64, ptr %result
            ret i64 %value
        raised:
            call void @llvm.trap()
            unreachable
        }}"""


def _program(entry: EntryPoint, machine: Any) -> Any:
    """All the code in one module, of which only `run` can be seen from outside."""
    dispatcher: Any = CPUDispatcher(entry.twin, {}, {**OPTIONS, "no_cpython_wrapper": True}, _PortablePipeline)
    dispatcher.compile(entry.signature)
    result = dispatcher.overloads[entry.signature]
    program = llvm.parse_assembly(_exported(result.fndesc.llvm_func_name, entry.signature))
    for library in linking_order([result.library]):
        program.link_in(library._get_module_for_linking(), preserve=True)
    program.triple, program.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name != "run":
            value.linkage = "internal"
    return program


def imports_of(module: bytes) -> set[str]:
    """Each is written as `env` and a name, both after their lengths."""
    return {module[found.end() :][: found[1][0]].decode("latin-1") for found in re.finditer(rb"(?s)\x03env(.)", module)}


def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(_PROCESSOR, _FEATURES, 3, "static", "default")


def emit(program: Any) -> bytes:
    """The module of a program that has been optimised."""
    machine, shifts = _machine(), llvm.parse_assembly(_SHIFTS)
    for each in (program, shifts):
        each.triple, each.data_layout = _TRIPLE, str(machine.target_data)
    program.link_in(shifts)
    program.verify()
    module: bytes = machine.emit_object(program)
    return module


def _compile(entry: EntryPoint) -> bytes:
    machine = _machine()
    with global_compiler_lock:
        program = _program(entry, machine)
        passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
        passes.getModulePassManager().run(program, passes)
        module = emit(program)
    if missing := imports_of(module) - _SUPPLIED:
        raise TypeError(f"{entry.twin.__name__} needs {', '.join(sorted(missing))}, which WebAssembly does not have")
    return module


def webassembly(function: Callable[..., Any], example: tuple[Any, ...]) -> bytes:
    """The module of a rule, from the cache if it is there. `example` is as for `compiled`."""
    entry = entry_point(function, example, _PortablePipeline)
    key = hashlib.sha256(entry.sources + llvmlite.__version__.encode() + Path(__file__).read_bytes()).hexdigest()[:16]
    path = cache_folder() / f"{entry.game}-{key}" / "module"
    with ExitStack() as held:
        with suppress(OSError):  # a read-only folder, or nothing in it yet
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_name("lock"), timeout=_LONGEST_WAIT))
            checksum, _, module = path.read_bytes().partition(b"\n")
            if checksum == _checksum(module):
                return module
        module = _compile(entry)
        with suppress(VallumError):
            write_file(path, _checksum(module) + b"\n" + module, VallumError)
        return module


def _checksum(module: bytes) -> bytes:
    return hashlib.sha256(module).hexdigest().encode()
