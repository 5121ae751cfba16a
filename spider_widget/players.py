"""Players that see only the visible cards, and the calls that try them out.

A player is a plain function from a masked position to its next moves; none means that it resigns.
"""

from spider_widget.analysis.batch.comparing import compare
from spider_widget.analysis.batch.joining import join
from spider_widget.analysis.batch.obeying import obeying
from spider_widget.analysis.batch.positions import positions
from spider_widget.analysis.batch.referee import Outcome, play
from spider_widget.analysis.batch.rollouts import rollout
from spider_widget.analysis.batch.simple_players import hint, random
from spider_widget.analysis.batch.summaries import differences, ranking, win_rates
from spider_widget.analysis.expert import appraise, candidates, chances, chances_after, expert

__all__ = [
    "Outcome",
    "appraise",
    "candidates",
    "chances",
    "chances_after",
    "compare",
    "differences",
    "expert",
    "hint",
    "join",
    "obeying",
    "play",
    "positions",
    "random",
    "ranking",
    "rollout",
    "win_rates",
]
