"""The stages that make the shipped network, in order. Each has its own seed, by its number.

One suit comes first, as there a beginner wins often enough to learn. Later the suit counts take
turns, each teaching the others, while the steps and the worth of a lost game shrink.
"""

from training.expert.session import Stage

_MIXED = (4, 2, 4, 2, 4, 2, 4, 1)
_FEWER_ONES = (4, 2, 4, 2, 4, 2, 4, 2, 4, 2, 4, 1)
_MORE_FOURS = (4, 2, 4, 4, 2, 4, 2, 4, 4, 2, 4, 1)

# suits, games, expansions, before_deal, tidiness, rate, trace, consolation, batch, replays, memory,
# smoothing
STAGES = [
    Stage((1,), 1500, 15, 15, 0.02, 0.001, 0.7, 0.8, 1024, 1.5, 30_000, 4),
    Stage((2,), 3000, 20, 20, 0.02, 0.001, 0.6, 0.7, 1024, 1.5, 30_000, 4),
    Stage((2,), 3000, 20, 20, 0.02, 0.0007, 0.5, 0.5, 1024, 1.5, 30_000, 4),
    Stage((2,), 3000, 20, 20, 0.02, 0.0005, 0.5, 0.5, 1024, 1.5, 30_000, 4),
    Stage((2,), 3000, 20, 20, 0.02, 0.0005, 0.5, 0.5, 1024, 1.5, 30_000, 4),
    Stage((4,), 8000, 30, 30, 0.02, 0.0005, 0.5, 0.6, 1024, 1.5, 40_000, 4),
    Stage((4,), 8000, 30, 30, 0.02, 0.0005, 0.5, 0.5, 1024, 1.5, 40_000, 4),
    Stage((4,), 8000, 30, 30, 0.02, 0.0005, 0.5, 0.4, 1024, 1.5, 40_000, 4),
    Stage((4,), 10_000, 30, 30, 0.02, 0.0005, 0.5, 0.3, 2048, 2, 60_000, 4),
    Stage((4,), 10_000, 30, 30, 0.02, 0.0005, 0.5, 0.3, 2048, 2, 60_000, 4),
    Stage((4,), 8000, 30, 30, 0.02, 0.00015, 0.5, 0.3, 2048, 1.5, 60_000, 4),
    Stage((4,), 5000, 100, 100, 0.02, 0.0002, 0.6, 0.3, 2048, 2, 60_000, 4),
    Stage((4,), 5000, 100, 100, 0.02, 0.0002, 0.6, 0.3, 2048, 2, 60_000, 4),
    Stage(_MIXED, 8000, 50, 50, 0.02, 0.0004, 0.6, 0.15, 2048, 2, 120_000, 4),
    Stage(_MIXED, 8000, 50, 50, 0.02, 0.0004, 0.6, 0.15, 2048, 2, 120_000, 4),
    Stage(_FEWER_ONES, 40_000, 20, 120, 0.06, 0.0005, 0.4, 0.1, 4096, 3, 300_000, 20),
    Stage(_FEWER_ONES, 40_000, 20, 120, 0.06, 0.0003, 0.4, 0.1, 4096, 3, 300_000, 40),
    Stage(_FEWER_ONES, 40_000, 20, 120, 0.06, 0.00015, 0.4, 0.05, 4096, 3, 300_000, 40),
    Stage(_MORE_FOURS, 42_000, 20, 120, 0.06, 0.00015, 0.4, 0.05, 4096, 3, 300_000, 40),
    Stage(_MORE_FOURS, 48_000, 20, 120, 0.06, 0.0001, 0.4, 0.05, 4096, 3, 300_000, 40),
]

# By suits, then by effort.
CALIBRATION_GAMES = {4: {1.0: 130, 0.1: 80}, 2: {1.0: 40}, 1: {1.0: 30}}
