"""Deal codes, moves, positions and games as text, and the files that hold them."""
