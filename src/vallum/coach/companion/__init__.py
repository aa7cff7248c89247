"""Following a game that is played on a real board."""
