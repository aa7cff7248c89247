"""Reading a line, with completion and history where there is a real terminal."""

import sys
from collections.abc import Callable, Iterable, Sequence

from vallum.i18n.vocabulary import tokens

_LONGEST_LINE = 4096

Keyboard = Callable[[str, Sequence[str]], str]
"""Shows a prompt and gives the line typed, completing from some phrases. It raises `EOFError` at the end."""


def completions(text: str, phrases: Iterable[str]) -> list[str]:
    """The words that could come next."""
    *before, begun = [" ".join(tokens(word)) for word in text.lstrip().split(" ")]
    before = list(filter(None, before))
    found = {}
    for phrase in phrases:
        words = phrase.split()
        spelled = [" ".join(tokens(word)) for word in words]
        if spelled[: len(before)] == before and len(words) > len(before) and spelled[len(before)].startswith(begun):
            found[words[len(before)]] = True
    return list(found)


def _read_plainly(prompt: str, phrases: Sequence[str]) -> str:
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE)
    if not sys.stdin.isatty():
        print()
    return line


def open_keyboard() -> Keyboard:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return _read_plainly

    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.shortcuts import CompleteStyle

    class NextWord(Completer):
        def __init__(self, phrases: Sequence[str]) -> None:
            self.phrases = phrases

        def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
            text = document.text_before_cursor
            begun = len(text.rpartition(" ")[2])
            return [Completion(f"{word} ", -begun, display=word) for word in completions(text, self.phrases)]

    # A pop-up menu would reserve lines, and push the board off the screen.
    session: PromptSession[str] = PromptSession(complete_style=CompleteStyle.READLINE_LIKE, reserve_space_for_menu=0)
    return lambda prompt, phrases: session.prompt(prompt, completer=NextWord(phrases))
