"""Builds each game's search for the browser: a WebAssembly module, and its weights as they lie in memory."""

import gc
from concurrent.futures import ProcessPoolExecutor

from vallum.bots.planner import Planner
from vallum.bots.search.decision import think
from vallum.bots.weights import search_weights
from vallum.engine.registry import searched_games
from vallum.jit.webassembly import webassembly


def search_of(game: str) -> dict[str, bytes]:
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and keeps most of them
    module = webassembly(think, Planner.shipped(game).example())
    return {f"search/{game}.wasm": module, f"search/{game}.weights": search_weights(game)}


def searches() -> dict[str, bytes]:
    """Side by side, since a module that is not in the cache takes about a minute."""
    games = searched_games()
    with ProcessPoolExecutor(len(games)) as pool:
        return {name: content for files in pool.map(search_of, games) for name, content in files.items()}
