"""Pandemic: On the Brink, without the Bio-Terrorist. It is a variant of Pandemic, and holds only what it changes."""
