"""Small steps on from trained weights, with games of a much wider search."""

import pickle
from pathlib import Path

import numpy as np

from training.expert.learning import Learner
from training.expert.optimisers import Floats
from training.expert.session import Stage, train

_SEEDS = 1  # sets these stages' games apart from those that made the start


def refine(start: Floats, stages: list[Stage], seed: int, checkpoint: Path | None) -> Floats:
    """Returns the mean of the later stages' weights: the noise in any one costs games."""
    learner = Learner(np.random.default_rng(seed), start)
    results: list[Floats] = []
    if checkpoint and checkpoint.exists():
        learner, results = pickle.loads(checkpoint.read_bytes())
    for number, stage in list(enumerate(stages, 1))[len(results) :]:
        results.append(train(learner, stage, np.random.default_rng([seed, number, _SEEDS])))
        if checkpoint:
            draft = checkpoint.with_suffix(".part")
            draft.write_bytes(pickle.dumps((learner, results)))
            draft.replace(checkpoint)
    mean: Floats = np.mean(results[len(stages) // 4 : len(stages)], axis=0)
    return mean
