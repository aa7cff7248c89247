"""What users gave, made safe to show in a message."""

import reprlib


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def is_huge(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() > 64


def quoted(value: object) -> str:
    """Any value, short and harmless enough for a message."""
    if isinstance(value, str):
        return f"'{printable(value[:60])}{'...' if len(value) > 60 else ''}'"
    if is_huge(value):
        return "a huge number"
    return printable(reprlib.repr(value))
