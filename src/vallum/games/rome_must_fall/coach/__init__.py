"""Hints and reviews for Rome Must Fall."""
