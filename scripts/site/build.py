"""Builds the static site into build/site. docs/site.md says what is in it.

This script makes the parts that need Python, and leaves them in build/site-parts. web/tools/site.js adds the page.
"""

import gzip
import json
import shutil
import subprocess

import packages
from caching import ROOT, cached
from search import searches

from vallum.engine.registry import game_names
from vallum.i18n.catalogue import LANGUAGE, LANGUAGES
from vallum.tables.presenting import presenter_of

PARTS, SITE = ROOT / "build" / "site-parts", ROOT / "build" / "site"


def facts(language: str) -> bytes:
    """What the service answers to `games`. With it, the home page need not wait for Python."""
    LANGUAGE.set(language)
    return json.dumps({name: presenter_of(name).facts() for name in game_names()}, ensure_ascii=False).encode()


def write_part(name: str, content: bytes) -> None:
    """Compressed here, as a host cannot be counted on to do it."""
    path = PARTS / f"{name}.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cached([b"gzip", content], lambda: gzip.compress(content, mtime=0)))


def main() -> None:
    print("Building the site. The first build takes a few minutes.", flush=True)
    parts = {
        "pyodide.asm.mjs": (packages.PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (packages.PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": packages.standard_library(),
        "libraries.pack": packages.libraries(),
        "vallum.pack": packages.vallum(),
        "numpy.pack": packages.numpy(),
        **{f"facts/{language}.json": facts(language) for language in LANGUAGES},
        **searches(),
    }
    shutil.rmtree(PARTS, ignore_errors=True)
    for name, content in parts.items():
        write_part(name, content)
    (PARTS / "licences.txt").write_text(packages.licences(), "utf-8")
    subprocess.run(["node", "tools/site.js", PARTS, SITE], cwd=ROOT / "web", check=True)


if __name__ == "__main__":
    main()
