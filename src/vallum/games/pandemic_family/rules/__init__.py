"""The rules that both card games have."""
