"""Many deals at once: solving them, playing them with strategies, and the statistics of both."""

from spider_widget.analysis.batch.analyzing import analyze

__all__ = ["analyze"]
