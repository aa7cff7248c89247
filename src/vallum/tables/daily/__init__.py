"""The daily deal: one set-up and one seed for each game and date, its result, and a bot's game of the same deal."""
