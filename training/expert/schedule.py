"""The stages that make the shipped networks, in order.

A network that learns from its own games keeps much of their noise, and a search for the best of
thousands of plans finds just those errors. So several teachers learn apart, and the networks that
play are taught their mean.
"""

from training.expert.selfplay import Style
from training.expert.session import Stage

_MIXED = (4, 2, 4, 2, 4, 2, 4, 1)
_FEWER_ONES = (4, 2, 4, 2, 4, 2, 4, 2, 4, 2, 4, 1)
_MORE_FOURS = (4, 2, 4, 4, 2, 4, 2, 4, 4, 2, 4, 1)

TEACHERS = 5

# One suit comes first, as there a beginner wins often enough to learn. Later the suit counts take
# turns, each teaching the others, while the steps and the worth of a lost game shrink.
# The fields: suits, games, style, tidiness, rate, batch, replays, memory, smoothing.
SELF_PLAY = [
    Stage((1,), 1500, Style(15, 15, 0.7, 0.8), 0.02, 0.001, 512, 1.5, 15_000, 4),
    Stage((2,), 3000, Style(20, 20, 0.6, 0.7), 0.02, 0.001, 512, 1.5, 15_000, 4),
    Stage((2,), 3000, Style(20, 20, 0.5, 0.5), 0.02, 0.0007, 512, 1.5, 15_000, 4),
    Stage((2,), 3000, Style(20, 20, 0.5, 0.5), 0.02, 0.0005, 512, 1.5, 15_000, 4),
    Stage((2,), 3000, Style(20, 20, 0.5, 0.5), 0.02, 0.0005, 512, 1.5, 15_000, 4),
    Stage((4,), 8000, Style(30, 30, 0.5, 0.6), 0.02, 0.0005, 512, 1.5, 20_000, 4),
    Stage((4,), 8000, Style(30, 30, 0.5, 0.5), 0.02, 0.0005, 512, 1.5, 20_000, 4),
    Stage((4,), 8000, Style(30, 30, 0.5, 0.4), 0.02, 0.0005, 512, 1.5, 20_000, 4),
    Stage((4,), 10_000, Style(30, 30, 0.5, 0.3), 0.02, 0.0005, 1024, 2, 30_000, 4),
    Stage((4,), 10_000, Style(30, 30, 0.5, 0.3), 0.02, 0.0005, 1024, 2, 30_000, 4),
    Stage((4,), 8000, Style(30, 30, 0.5, 0.3), 0.02, 0.00015, 1024, 1.5, 30_000, 4),
    Stage((4,), 5000, Style(100, 100, 0.6, 0.3), 0.02, 0.0002, 1024, 2, 30_000, 4),
    Stage((4,), 5000, Style(100, 100, 0.6, 0.3), 0.02, 0.0002, 1024, 2, 30_000, 4),
    Stage(_MIXED, 8000, Style(50, 50, 0.6, 0.15), 0.02, 0.0004, 1024, 2, 60_000, 4),
    Stage(_MIXED, 8000, Style(50, 50, 0.6, 0.15), 0.02, 0.0004, 1024, 2, 60_000, 4),
    Stage(_FEWER_ONES, 40_000, Style(20, 120, 0.4, 0.1), 0.06, 0.0005, 2048, 3, 150_000, 20),
    Stage(_FEWER_ONES, 40_000, Style(20, 120, 0.4, 0.1), 0.06, 0.0003, 2048, 3, 150_000, 40),
    Stage(_FEWER_ONES, 40_000, Style(20, 120, 0.4, 0.05), 0.06, 0.00015, 2048, 3, 150_000, 40),
    Stage(_MORE_FOURS, 42_000, Style(20, 120, 0.4, 0.05), 0.06, 0.00015, 2048, 3, 150_000, 40),
    Stage(_MORE_FOURS, 48_000, Style(20, 120, 0.4, 0.05), 0.06, 0.0001, 2048, 3, 150_000, 40),
]

# The games only supply positions, so their searches are small.
_TAUGHT = Style(12, 40, rivals=5)
ONE_PUPIL = [
    Stage(_MORE_FOURS, 6000, _TAUGHT, 0.05, 0.0015, 512, 3, 60_000, 4, turns=2),
    Stage(_MORE_FOURS, 24_000, _TAUGHT, 0.05, 0.0008, 1024, 3, 120_000, 4, turns=4),
]
SIX_PUPILS = [
    Stage(_MORE_FOURS, 60_000, _TAUGHT, 0.05, 0.0006, 512, 3, 120_000, 2, turns=12),
    Stage(_MORE_FOURS, 60_000, _TAUGHT, 0.05, 0.0003, 1024, 3, 120_000, 2, turns=12),
    Stage(_MORE_FOURS, 60_000, _TAUGHT, 0.05, 0.00015, 1024, 3, 120_000, 2, turns=12),
]

# By suits, then by effort.
CALIBRATION_GAMES = {4: {1.0: 700, 0.1: 300, 10.0: 30}, 2: {1.0: 400}, 1: {1.0: 400}}
