"""All of a player's games, decks, sheets and daily results as one file. docs/formats.md describes it."""
