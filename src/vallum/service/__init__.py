"""The routes of play on one screen, and their storage. The server and the browser's worker both serve them."""
