"""Self-play training of the expert's network."""
