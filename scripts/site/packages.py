"""The Python that the site runs, as bytecode: compiling it in the browser would double the time to start."""

import io
import json
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from caching import ROOT, cached

from vallum.engine.registry import game_names, spec_of

Files = dict[str, bytes]

PYODIDE = ROOT / "web" / "node_modules" / "pyodide"
COMPILER = ROOT / "web" / "tools" / "bytecode.js"
# constraints.txt pins these. Its NumPy is older than the first that has a wheel for Pyodide.
LIBRARIES = (
    "annotated-types cachetools charset-normalizer json5 platformdirs pydantic pydantic_core typing_extensions "
    "typing-inspection"
)
NUMPY = "numpy==2.6.0"

UNUSED_STANDARD = (
    "_pydecimal.py _pydatetime.py _pyio.py _pyrepl/* _aix_support.py _osx_support.py antigravity.py bdb.py "
    "cProfile.py compileall.py dbm/* doctest.py ftplib.py http/c* http/server.py imaplib.py logging/config.py "
    "logging/handlers.py mailbox.py modulefinder.py multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py "
    "poplib.py profile.py pstats.py pyclbr.py pydoc.py smtplib.py socketserver.py tabnanny.py trace.py unittest/* "
    "wave.py wsgiref/* xml/dom/* xml/sax/* xmlrpc/* zipapp.py"
)
UNUSED_IN_WHEELS = (
    "*.dist-info/* *.pyi *.typed */tests/* *.h *.c *.a *.pxd pydantic/v1/* pydantic/mypy.py numpy/f2py/* "
    "numpy/testing/* numpy/random/_examples/*"
)
UNUSED_IN_VALLUM = (
    "*/__pycache__/* vallum/cli/* vallum/fast/* vallum/lab/* vallum/rl/* vallum/server/static/* vallum/server/routes/* "
    "vallum/games/*/rl.py vallum/games/*/terminal.py"
)


def without(files: Files, patterns: str) -> Files:
    return {name: files[name] for name in files if not any(fnmatchcase(name, each) for each in patterns.split())}


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """Without dates, so that the same files give the same bytes, and uncompressed, as the whole compresses better."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return content.getvalue()


def packed(files: Files) -> bytes:
    """A line of JSON with each file's name and size, and then their bytes. web/src/worker/runtime.ts reads it."""
    names = sorted(files)
    return json.dumps([[name, len(files[name])] for name in names]).encode() + b"\n" + b"".join(map(files.get, names))


def compiled(files: Files, optimize: int) -> Files:
    """By Pyodide itself, since bytecode belongs to one version of Python."""
    sources = zipped({name: content for name, content in files.items() if name.endswith(".py")})

    def run() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            (archive := Path(folder) / "code.zip").write_bytes(sources)
            subprocess.run(["node", COMPILER, archive, str(optimize)], check=True)
            return archive.read_bytes()

    inputs = [sources, bytes([optimize]), COMPILER.read_bytes(), (PYODIDE / "package.json").read_bytes()]
    return without(files, "*.py") | unzipped(cached(inputs, run))


def wheel(requirement: str) -> Files:
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    target = ["--platform", f"pyemscripten_{python['abi_version']}_wasm32", "--python-version", python["python"]]

    def download() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
            subprocess.run([*pip, "--only-binary", ":all:", *target, "--dest", folder, requirement], check=True)
            return next(Path(folder).iterdir()).read_bytes()

    return unzipped(cached([requirement.encode(), str(target).encode()], download))


def pinned_libraries() -> list[str]:
    pins = dict(re.findall(r"^([\w-]+)==(\S+)$", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE))
    return [f"{name}=={pins[name]}" for name in LIBRARIES.split()]


def standard_library() -> bytes:
    return zipped(compiled(without(unzipped((PYODIDE / "python_stdlib.zip").read_bytes()), UNUSED_STANDARD), 2))


def libraries() -> bytes:
    files = {name: content for pin in pinned_libraries() for name, content in wheel(pin).items()}
    return packed(compiled(without(files, UNUSED_IN_WHEELS), 2))


def numpy() -> bytes:
    return packed(compiled(without(wheel(NUMPY), UNUSED_IN_WHEELS), 0))


def vallum() -> bytes:
    """A search brings its own weights, when it is first needed."""
    source = ROOT / "src"
    paths = filter(Path.is_file, (source / "vallum").rglob("*"))
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    searched = [spec.package.replace(".", "/") for spec in map(spec_of, game_names()) if spec.has_search]
    unused = " ".join([UNUSED_IN_VALLUM, *(f"{package}/bot/*.npz" for package in searched)])
    return packed(compiled(without(files, unused), 0))


def licences() -> str:
    sections = []
    if (python := Path(sysconfig.get_path("stdlib")) / "LICENSE.txt").exists():
        sections.append(("Python", python.read_text("utf-8")))
    for pin in [*pinned_libraries(), NUMPY]:
        files = wheel(pin)
        names = [name for name in files if re.search(r"\.dist-info/(licenses/|LICEN[CS]E)", name)]
        if not names:
            raise SystemExit(f"{pin} has no licence to put in the credits.")
        sections += [(f"{pin}: {name.split('/', 1)[1]}", files[name].decode()) for name in names]
        for name in filter(lambda name: name.endswith(".cyclonedx.json"), files):
            parts = json.loads(files[name])["components"]
            sections.append((f"Compiled into {pin}", "".join(map(credit, parts))))
    return "\n".join(f"== {title} ==\n\n{text}" for title, text in sections)


def credit(component: dict) -> str:
    terms = [each.get("expression") or each["license"].get("id", "") for each in component.get("licenses", [])]
    return f"{component['name']} {component.get('version', '')}: {', '.join(terms)}\n"
