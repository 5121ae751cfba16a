"""Starting, restarting, copying and loading games, and the display options."""
