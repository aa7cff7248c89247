"""Pandemic."""
