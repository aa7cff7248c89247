"""Fall of Rome's rules."""
