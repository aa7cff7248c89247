"""The worker process. It compiles the games' searches one by one, and answers queries on those that are ready."""

import threading
from typing import NoReturn

from vallum.bots.planner import Planner
from vallum.core.processes import Parent

NICENESS = 5


def serve(parent: Parent, waiting: list[str]) -> NoReturn:
    """It is sent `Work`, or the name of a game to compile next. It sends an answer, or a game that is ready."""
    wanted, begun = threading.Condition(), set[str]()

    def compile_games() -> None:
        while True:
            with wanted:
                wanted.wait_for(lambda: waiting)
                begun.add(game := waiting.pop(0))
            Planner.shipped(game).prepare()
            parent.send(game)

    parent.start_thread(compile_games)
    while True:
        request = parent.receive()
        if isinstance(request, str):
            with wanted:
                if request not in begun:
                    waiting[:] = [request, *(game for game in waiting if game != request)]
                    wanted.notify()
        else:
            parent.send(request.answer(Planner.shipped(request.game)))
