"""Rome Must Fall's rules."""
