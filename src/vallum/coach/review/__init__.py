"""The review of a game: what the players did to its chances, and what the cards and dice did."""
