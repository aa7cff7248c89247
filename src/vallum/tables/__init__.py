"""The table service: seats, who may see and move, where a game pauses, and the scenes that viewers are sent."""
