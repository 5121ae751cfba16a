"""Train the expert's network from nothing, refine it, and calibrate it."""

import argparse
import math
from pathlib import Path

import numpy as np

from spider_widget.analysis.expert.network import model
from spider_widget.engine.cards import SUIT_COUNTS
from training.expert.calibration import calibrate
from training.expert.learning import Learner
from training.expert.refining import refine
from training.expert.schedule import CALIBRATION_GAMES, REFINING, STAGES
from training.expert.session import train

FILE = model.FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0)
    add("--stages", type=int, choices=range(1, len(STAGES) + 1), metavar="N", help="the first N")
    add("--games", type=float, default=1, help="a factor on the games of stages and calibration")
    add("--start", type=Path, metavar="FILE", help="weights to refine, in place of the stages")
    add("--checkpoint", type=Path, metavar="FILE", help="where refining is saved, and resumes")


def run(options: argparse.Namespace) -> None:
    if options.start:
        weights = np.load(options.start)["weights"]
    else:
        learner = Learner(np.random.default_rng(options.seed))
        for number, stage in enumerate(STAGES[: options.stages], 1):
            random = np.random.default_rng([options.seed, number])
            weights = train(learner, stage.scaled(options.games), random)
    if not options.stages:
        stages = [stage.scaled(options.games) for stage in REFINING]
        weights = refine(weights.astype(np.float32), stages, options.seed, options.checkpoint)
    stored = weights.astype(np.float16)
    games = {suits: math.ceil(CALIBRATION_GAMES[suits] * options.games) for suits in SUIT_COUNTS}
    calibrations = [calibrate(stored.astype(np.float32), *pair) for pair in games.items()]
    np.savez_compressed(
        options.output, architecture=model.ARCHITECTURE, weights=stored, calibrations=calibrations
    )
