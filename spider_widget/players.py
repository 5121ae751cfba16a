"""Players that see only the visible cards, and the calls that try them out.

A player is a plain function from a masked position to its next moves; none means that it resigns.
"""

from spider_widget.analysis.batch.comparing import compare
from spider_widget.analysis.batch.referee import Outcome, play
from spider_widget.analysis.batch.simple_players import hint, random
from spider_widget.analysis.batch.summaries import differences, win_rates
from spider_widget.analysis.expert import chances, expert

__all__ = [
    "Outcome",
    "chances",
    "compare",
    "differences",
    "expert",
    "hint",
    "play",
    "random",
    "win_rates",
]
