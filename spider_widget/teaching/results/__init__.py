"""What students hand in: its text, and marking it."""
