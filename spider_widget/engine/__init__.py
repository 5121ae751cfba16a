"""The rules, deals, history and clock. Standard library only."""
