"""All that makes a shipped model. Run `python -m training --help`."""
