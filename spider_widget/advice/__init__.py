"""Hints, where a click goes and what a move does, all from the visible cards."""
