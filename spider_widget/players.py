"""Players that see only the visible cards, and the calls that try them out.

A player is a plain function from a masked position to its next moves; none means that it resigns.
"""

from spider_widget.analysis.batch.referee import Outcome, play
from spider_widget.analysis.batch.simple_players import hint, random

__all__ = ["Outcome", "hint", "play", "random"]
