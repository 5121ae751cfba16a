"""Train the expert's network from nothing, and calibrate it."""

import argparse
import math
from pathlib import Path

import numpy as np

from spider_widget.analysis.expert.network import model
from spider_widget.engine.cards import SUIT_COUNTS
from training.expert.calibration import FIRST_PRIOR, calibrate
from training.expert.learning import Learner
from training.expert.optimisers import Floats
from training.expert.schedule import CALIBRATION_GAMES, STAGES
from training.expert.session import train

FILE = model.FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0)
    add("--stages", type=int, choices=range(1, len(STAGES) + 1), metavar="N", help="the first N")
    add("--games", type=float, default=1, help="a factor on the games of stages and calibration")
    add("--start", type=Path, metavar="FILE", help="weights to calibrate, in place of training")
    add("--played", type=Path, metavar="FILE", help="keeps calibration's games, to resume from")


def run(options: argparse.Namespace) -> None:
    weights = model.read_model(options.start).weights if options.start else _trained(options)
    stored = weights.astype(np.float16)
    fitted, prior = {}, FIRST_PRIOR
    # Four suits have the most games in doubt, so the others start from their fit.
    for suits, counts in CALIBRATION_GAMES.items():
        games = {effort: math.ceil(count * options.games) for effort, count in counts.items()}
        prior = calibrate(stored.astype(np.float32), suits, games, prior, options.played)
        fitted[suits] = prior
    calibrations = [fitted[suits] for suits in SUIT_COUNTS]
    np.savez_compressed(
        options.output, architecture=model.ARCHITECTURE, weights=stored, calibrations=calibrations
    )


def _trained(options: argparse.Namespace) -> Floats:
    learner = Learner(np.random.default_rng(options.seed))
    for number, stage in enumerate(STAGES[: options.stages], 1):
        stage = stage._replace(games=math.ceil(stage.games * options.games))
        weights = train(learner, stage, np.random.default_rng([options.seed, number]))
    return weights
