"""Whether the cards that came up in some games were as good as fair ones."""

from spider_widget.analysis.luck.measuring import luck

__all__ = ["luck"]
