"""Self-play training of the expert's networks. Run `python -m training --help`."""
