"""Reviewing a game, and retrying its mistakes."""
