"""Pandemic: Fall of Rome."""
