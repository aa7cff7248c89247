"""Rome Must Fall's own commands, and its hints in the terminal."""

from vallum.games.rome_must_fall.commands import sheet, solve

COMMANDS = (solve.solve, sheet.sheet)
