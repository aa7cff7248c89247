"""What a scene has only at a real table."""
