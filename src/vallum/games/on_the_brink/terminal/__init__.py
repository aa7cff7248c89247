"""On the Brink in the terminal."""
