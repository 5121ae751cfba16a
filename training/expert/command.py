"""Train the expert's network from nothing, and calibrate it."""

import argparse
import math

import numpy as np

from spider_widget.analysis.expert.network import model
from spider_widget.engine.cards import SUIT_COUNTS
from training.expert.calibration import calibrate
from training.expert.learning import Learner
from training.expert.schedule import CALIBRATION_GAMES, STAGES
from training.expert.session import train

FILE = model.FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0)
    add("--stages", type=int, choices=range(1, len(STAGES) + 1), metavar="N", help="the first N")
    add("--games", type=float, default=1, help="a factor on the games of stages and calibration")


def run(options: argparse.Namespace) -> None:
    learner = Learner(np.random.default_rng(options.seed))
    for number, stage in enumerate(STAGES[: options.stages], 1):
        stage = stage._replace(games=math.ceil(stage.games * options.games))
        weights = train(learner, stage, np.random.default_rng([options.seed, number]))
    stored = weights.astype(np.float16)
    games = {suits: math.ceil(CALIBRATION_GAMES[suits] * options.games) for suits in SUIT_COUNTS}
    calibrations = [calibrate(stored.astype(np.float32), *pair) for pair in games.items()]
    np.savez_compressed(options.output, weights=stored, calibrations=calibrations)
