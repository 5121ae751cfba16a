"""Saved games, settings and statistics, in SQLite. The public face is `spider_widget.saves`."""
