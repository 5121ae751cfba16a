"""Trains the expert's network from nothing, calibrates it and writes its file."""

import argparse
import os
from pathlib import Path

# One thread, so that sums are always taken in the same order. It must be set before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from spider_widget.analysis.expert.model import FILE, Model
from training.calibration import calibrate
from training.learning import Learner
from training.schedule import CALIBRATION_GAMES, STAGES
from training.session import train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=FILE)
    options = parser.parse_args()
    learner = Learner(np.random.default_rng(options.seed))
    for number, stage in enumerate(STAGES, 1):
        weights = train(learner, stage, np.random.default_rng([options.seed, number]))
    weights = weights.astype(np.float16).astype(np.float32)  # as the file will hold them
    fits = {suits: calibrate(weights, suits, games) for suits, games in CALIBRATION_GAMES.items()}
    Model(weights, fits).write(options.output)


if __name__ == "__main__":
    main()
