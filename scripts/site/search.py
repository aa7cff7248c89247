"""Builds each game's search for the browser: a WebAssembly module, and its weights as they lie in memory."""

import gc
import sys
from pathlib import Path

from vallum.bots.planner import Planner
from vallum.bots.search.decision import think
from vallum.bots.weights import search_weights
from vallum.engine.registry import searched_games
from vallum.jit.webassembly import webassembly


def build_search(folder: Path) -> None:
    """A module that is not in the cache takes about a minute."""
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and keeps most of them
    folder.mkdir(parents=True, exist_ok=True)
    for game in searched_games():
        (folder / f"{game}.wasm").write_bytes(webassembly(think, Planner.shipped(game).example()))
        (folder / f"{game}.weights").write_bytes(search_weights(game))


if __name__ == "__main__":
    build_search(Path(sys.argv[1]))
