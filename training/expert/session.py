"""One stage of training: self-play and learning in turns."""

import time
from typing import NamedTuple

import numpy as np

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.search.workspace import TABLE, WORKSPACE
from training.expert.learning import Learner
from training.expert.optimisers import Floats
from training.expert.samples import SAMPLE, SCRATCH
from training.expert.selfplay import play

GAMES_A_ROUND = 50
# Learning waits, because a network that sees only a few games learns them by heart.
_FIRST_LEARNING_ROUND = 3


class Stage(NamedTuple):
    suits: tuple[int, ...]  # they take turns, a round each
    games: int
    expansions: int  # of the search at each decision
    before_deal: int  # expansions, while the best plan is to deal
    tidiness: float
    rate: float  # of learning
    trace: float  # TD's lambda
    consolation: float  # what the best lost game is worth
    batch: int
    replays: float  # how often each sample is learned from
    memory: int  # samples to draw the batches from
    smoothing: int  # rounds over which the weights that play are averaged


def train(learner: Learner, stage: Stage, random: np.random.Generator) -> Floats:
    """Returns the weights averaged over the last rounds, which play better than the very last."""
    spaces, scratches, tables = allocate(WORKSPACE), allocate(SCRATCH), allocate(TABLE, 2)
    spaces["tidiness"] = stage.tidiness
    samples = allocate(SAMPLE, stage.memory)
    player: Floats = allocate(np.float32, len(learner.weights))
    player[:] = learner.weights
    average = player.copy()
    rounds = max(stage.games // GAMES_A_ROUND, _FIRST_LEARNING_ROUND + 1, len(stage.suits))
    wins: dict[int, list[float]] = {suits: [] for suits in stage.suits}
    steps = 0
    error = 0.0
    started = time.process_time()
    for played in range(rounds):
        seed = int(random.integers(1 << 62))
        suits = stage.suits[played % len(stage.suits)]
        won = play(
            *(spaces, scratches, tables, player, samples, suits, GAMES_A_ROUND),
            *(seed, stage.expansions, stage.before_deal, stage.trace, stage.consolation),
        )
        wins[suits].append(won / GAMES_A_ROUND)
        written = int(scratches["written"][0])
        while steps * stage.batch < written * stage.replays and played >= _FIRST_LEARNING_ROUND:
            batch = random.integers(min(written, stage.memory), size=stage.batch)
            error += learner.learn(samples, batch, stage.rate)
            steps += 1
        player += (learner.weights - player) / stage.smoothing
        average += (learner.weights - average) * (4 / max(rounds, 4))
    rates = ", ".join(f"{np.mean(won):.1%} at {suits}" for suits, won in wins.items())
    print(
        f"{stage._replace(games=rounds * GAMES_A_ROUND)}:",
        f"won {rates}, error {(error / steps) ** 0.5:.4f},",
        f"{time.process_time() - started:.0f} s",
        flush=True,
    )
    return average
