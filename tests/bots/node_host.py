"""WebAssembly under Node, and in its terms what `BrowserThinker` needs of a browser."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from vallum.bots.planner import Planner
from vallum.bots.search.decision import think
from vallum.bots.weights import search_weights
from vallum.jit.webassembly import webassembly

WEB = Path(__file__).parents[2] / "web"


class Node:
    def __init__(self, folder):
        node, esbuild = shutil.which("node"), shutil.which("esbuild", path=WEB / "node_modules" / ".bin")
        if not (node and esbuild):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no Node or esbuild: run `make page`")
        self._folder, loader = folder, folder / "module.cjs"
        bundle = [esbuild, WEB / "src/search/module.ts", "--format=cjs", f"--outfile={loader}", "--log-level=error"]
        subprocess.run(bundle, check=True)
        command = [node, Path(__file__).with_name("run_module.js"), loader]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self):
        self._process.communicate()

    def compile(self, name, function, example):
        (self._folder / name).write_bytes(webassembly(function, example))

    def run(self, name, *arguments):
        """The arguments are numbers and the bytes of structs. It gives the result, and those bytes afterwards."""
        values = []
        for place, value in enumerate(arguments):
            if isinstance(value, int):
                values.append({"number": str(value)})
            else:
                (self._folder / str(place)).write_bytes(value)
                values.append({"file": str(self._folder / str(place))})
        print(json.dumps({"module": str(self._folder / name), "values": values}), file=self._process.stdin, flush=True)
        result = int(self._process.stdout.readline())
        return result, [Path(value["file"]).read_bytes() for value in values if "file" in value]


class Bytes:
    """A `Uint8Array`, as Pyodide shows it to Python."""

    def __init__(self, content):
        self._content = content

    def to_bytes(self):
        return self._content

    def assign_to(self, memory):
        memory[:] = self._content


class NodeHost:
    def __init__(self, node):
        self._node = node

    async def loadGame(self, game):  # noqa: N802
        self._node.compile(game, think, Planner.shipped(game).example())
        return Bytes(search_weights(game))

    def search(self, game, state, workspace):
        move, (_, after) = self._node.run(game, state, workspace)
        finished = asyncio.sleep(0, SimpleNamespace(move=move, workspace=Bytes(after)))
        return SimpleNamespace(finished=finished, close=lambda: None)
