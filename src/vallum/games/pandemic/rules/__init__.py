"""Pandemic's rules."""
