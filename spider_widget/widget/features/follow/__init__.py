"""Following a game that is played in another program, or with real cards."""
