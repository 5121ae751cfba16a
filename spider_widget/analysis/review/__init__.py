"""Game review: each decision graded by what could be seen when it was made."""

from spider_widget.analysis.review.history import insights
from spider_widget.analysis.review.report import Review
from spider_widget.analysis.review.reviewing import review

__all__ = ["Review", "insights", "review"]
