"""Rome Must Fall."""
