"""Why a turn of a card game is worse than another."""
