"""The player's saved games and statistics."""
