"""Rome Must Fall's own commands, and its hints in the terminal."""
