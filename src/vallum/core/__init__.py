"""Plumbing that knows no game: errors, files, folders and the machine."""
