"""Programs that play from the visible cards, and the calls that compare them.

A player is a function that takes a masked `Position` and returns its next moves, as a `Move`, a
text such as "fh deal" or a list of either. It returns None or no moves to resign. The built-in
players are `players.random`, `players.hint` and `players.expert`.
"""

from spider_widget.analysis.batch.comparing import compare
from spider_widget.analysis.batch.data import join, positions
from spider_widget.analysis.batch.referee import Outcome, play
from spider_widget.analysis.batch.rollouts import rollout
from spider_widget.analysis.batch.strategies import hint, obeying, random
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


def __dir__() -> list[str]:
    return __all__
