"""Messages, and the catalogues that put them into English and Japanese."""
