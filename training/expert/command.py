"""Train the expert's networks from nothing, and calibrate them."""

import argparse
import copy
import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path

import numpy as np

from spider_widget.analysis.expert.network import model
from spider_widget.analysis.expert.network.inputs import STOCK_SIZES
from spider_widget.engine.cards import SUIT_COUNTS
from training.expert import schedule
from training.expert.calibration import FIRST_PRIOR, calibrate
from training.expert.learning import Learner
from training.expert.optimisers import Floats
from training.expert.session import Stage, train

FILE = model.FILE
_STEPS = 512  # weights are rounded to so many steps in 1, which halves the file at no cost in play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0)
    add("--teachers", type=int, default=schedule.TEACHERS, metavar="N")
    add("--stages", type=int, metavar="N", help="only the first N of each schedule")
    add("--games", type=float, default=1, help="a factor on the games of stages and calibration")
    add("--start", type=Path, metavar="FILE", help="weights to calibrate, in place of training")
    add("--played", type=Path, metavar="FILE", help="keeps calibration's games, to resume from")


def run(options: argparse.Namespace) -> None:
    if options.start:
        networks = model.read_model(options.start).networks
    else:
        seeds = range(options.seed, options.seed + options.teachers)
        with ThreadPoolExecutor(cpu_count()) as threads:
            networks = taught(
                np.array(list(threads.map(partial(teacher, options), seeds))), options
            )
    stored = (np.round(networks * _STEPS) / _STEPS).astype(np.float16)
    fitted, prior = {}, FIRST_PRIOR
    # Four suits have the most games in doubt, so the others start from their fit.
    for suits, counts in schedule.CALIBRATION_GAMES.items():
        games = {effort: math.ceil(count * options.games) for effort, count in counts.items()}
        prior = calibrate(stored.astype(np.float32), suits, games, prior, options.played)
        fitted[suits] = prior
    calibrations = [fitted[suits].numbers for suits in SUIT_COUNTS]
    np.savez_compressed(
        options.output, architecture=model.ARCHITECTURE, weights=stored, calibrations=calibrations
    )


def teacher(options: argparse.Namespace, seed: int) -> Floats:
    """One network for all sizes of the stock, which learns from its own games."""
    learner = Learner(np.random.default_rng(seed))
    for number, stage in enumerate(_chosen(schedule.SELF_PLAY, options), 1):
        networks = train([learner], stage, np.random.default_rng([seed, number]))
    weights: Floats = networks[0]
    return weights


def taught(teachers: Floats, options: argparse.Namespace) -> Floats:
    """A network for each size of the stock. They begin as one, which learns the faster."""
    random = np.random.default_rng([options.seed, 0])
    pupil = Learner(random)
    for stage in _chosen(schedule.ONE_PUPIL, options):
        train([pupil], stage, random, teachers)
    pupils = [copy.deepcopy(pupil) for _ in range(STOCK_SIZES)]
    for stage in _chosen(schedule.SIX_PUPILS, options):
        networks = train(pupils, stage, random, teachers)
    return networks


def _chosen(stages: list[Stage], options: argparse.Namespace) -> list[Stage]:
    shortened = (stage._replace(games=math.ceil(stage.games * options.games)) for stage in stages)
    return list(shortened)[: options.stages]
