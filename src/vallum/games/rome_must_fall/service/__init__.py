"""The player's own sheet, and the routes that only Rome Must Fall has."""
