"""The rules, deals, notation, history and hints. Standard library only."""
