"""What the coach knows of Pandemic in particular."""
