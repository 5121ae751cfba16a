"""The `spider-widget` command."""

from spider_widget.cli.commands import main

__all__ = ["main"]
