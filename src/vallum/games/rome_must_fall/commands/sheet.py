"""`vallum sheet`."""


def sheet() -> None:
    """Print the built-in Rome Must Fall sheet, as a start for your own."""
    from vallum.games.rome_must_fall.rules.sheet import built_in_text

    print(built_in_text(), end="")
