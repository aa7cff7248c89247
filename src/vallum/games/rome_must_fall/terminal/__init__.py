"""The game in the terminal, which speaks only English."""
