"""Lessons, goals and puzzles. Plain Python, so that they run in the browser too."""
