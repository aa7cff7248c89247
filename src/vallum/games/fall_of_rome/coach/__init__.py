"""What the coach knows of Fall of Rome in particular."""
