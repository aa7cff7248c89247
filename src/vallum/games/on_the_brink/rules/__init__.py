"""The rules that On the Brink adds to those of Pandemic."""
