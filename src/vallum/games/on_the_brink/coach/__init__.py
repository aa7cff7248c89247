"""What the coach knows of On the Brink in particular."""
