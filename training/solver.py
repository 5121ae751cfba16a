"""Tune one set of the solver's weights by an evolution strategy.

Each trial plays the same few deals with the weights nudged one way and the opposite way. The deals
are PySolFC games from 100,000 up, so none of them is among those on which results are reported.

The set `quick` is for the first win, and `short` and `short-few-suits` are for `shortest=True`.
The set `cramped` is tuned with --careless --width 60 --thrift 0.06.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import count

import numpy as np

from spider_widget.analysis.compiled import load
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.rules import Layout, encode_position
from spider_widget.analysis.solver.passes import LooserPass, beam_pass
from spider_widget.analysis.solver.scoring import (
    WEIGHTS_FILE,
    Scoring,
    build_scoring,
    tuned_scoring,
)
from spider_widget.analysis.solver.solving import UNLIMITED, Budget
from spider_widget.engine.deals import Deal
from training.careless import careless_positions

FILE = WEIGHTS_FILE
FIRST_DEAL = 100_000
DEALS_PER_TRIAL = 3
EASY_WIDTH = 24
TRIALS_PER_STEP = 20
NUDGES = {"foresee": 0.15, "land_": 0.15, "patience": 0.2, "share": 0.15, "intake": 0.2}
NUDGES |= {"curve_reach": 20, "curve": 12, "set": 12, "move": 2, "crowding": 2.5, "run": 2}
USUAL_NUDGE = 4
# Past its range a weight has no effect, so nothing would draw it back.
RANGES = {"foresee": (0, 9), "land_": (0, 9), "move": (0, 99), "patience": (0.2, 9)}
RANGES |= {"share": (0.3, 2), "intake": (0.3, 2)}


def nudge_of(name: str) -> float:
    return next((size for start, size in NUDGES.items() if name.startswith(start)), USUAL_NUDGE)


def range_of(name: str) -> tuple[float, float]:
    return next((ends for start, ends in RANGES.items() if name.startswith(start)), (-999, 999))


def deals(options: argparse.Namespace) -> Iterator[Layout]:
    for number in count(FIRST_DEAL + 1_000_000 * options.seed):
        if options.careless:
            positions = careless_positions(number, deals=range(4))
            yield from filter(is_cramped, map(encode_position, positions))
        else:
            suits = options.suits[number % len(options.suits)]
            yield encode_position(Deal.from_pysol(number, suits).position())


def is_cramped(layout: Layout) -> bool:
    """Neither won nor proved lost at once."""
    budget = Budget(float("inf"), UNLIMITED, memory=0)
    if beam_pass(layout, tuned_scoring("quick"), EASY_WIDTH, budget) is not None:
        return False
    return not LooserPass(layout, memory=100_000).refutes(2_000, budget)


def play(layout: Layout, scoring: Scoring, options: argparse.Namespace) -> tuple[float, ...]:
    """Whether it won, the effort and the moves."""
    budget = Budget(float("inf"), UNLIMITED, memory=0)  # a pass is as wide as it is told
    line = beam_pass(
        layout,
        scoring,
        options.width,
        budget,
        shortest=bool(options.lost_moves),
        wary=options.careless,
    )
    moves = options.lost_moves
    if line is not None and options.lost_moves:
        moves = min(len(without_detours(layout, line)), moves)
    return line is not None, budget.positions, moves


def tune(start: dict[str, float], options: argparse.Namespace) -> dict[str, float]:
    weights = np.array(list(start.values()), float)
    nudges = np.array([nudge_of(name) for name in start])
    random, layouts = np.random.default_rng(options.seed), deals(options)
    began, recent = time.process_time(), []
    while (progress := (time.process_time() - began) / options.seconds) < 1:
        directions = random.choice([-1, 1], (TRIALS_PER_STEP, len(weights)))
        results = np.empty((TRIALS_PER_STEP, 2, DEALS_PER_TRIAL, 3))
        for trial, direction in enumerate(directions):
            batch = [next(layouts) for _ in range(DEALS_PER_TRIAL)]
            for side, sign in enumerate((1, -1)):
                nudged = weights + sign * options.nudge * direction * nudges
                scoring = build_scoring(dict(zip(start, nudged, strict=True)))
                results[trial, side] = [play(layout, scoring, options) for layout in batch]
        won, effort, moves = results.mean(axis=2).transpose(2, 0, 1)
        merit = -moves / options.lost_moves if options.lost_moves else won
        merit = merit - options.thrift * effort / effort.mean()
        gain = merit[:, 0] - merit[:, 1]
        step = gain @ directions / (np.linalg.norm(gain) + 1e-9)
        weights += options.rate * (1 - 0.85 * progress) * step * nudges
        weights = weights.clip(*np.transpose([range_of(name) for name in start]))
        recent.append(results.mean(axis=(0, 1, 2)))
        if len(recent) == options.report:
            won, effort, moves = np.mean(recent, axis=0)
            print(f"{progress:4.0%}: won {won:.1%}, {effort:.0f} positions, {moves:.1f} moves")
            recent.clear()
    return dict(zip(start, weights.round(2).tolist(), strict=True))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("purpose", help="the set of weights to write")
    add("--start", help="the set to start from, if another")
    add("--seconds", type=float, default=120, help="of CPU time")
    add("--width", type=int, default=20)
    add("--suits", type=int, nargs="+", default=[4])
    add("--careless", action="store_true", help="tune on hard positions from random play")
    add("--lost-moves", type=int, default=0, help="tune for short lines; a loss counts so many")
    add("--thrift", type=float, default=0.2, help="the wins that the mean effort is worth")
    add("--rate", type=float, default=0.15)
    add("--nudge", type=float, default=1)
    add("--report", type=int, default=30, help="steps between lines of progress")
    add("--seed", type=int, default=0)


def run(options: argparse.Namespace) -> None:
    start = json.loads(FILE.read_text(encoding="utf-8"))[options.start or options.purpose]
    load("spider_widget.analysis.solver.passes", "the solver")  # not within the seconds
    tuned = tune(start, options)
    # Read again, as another purpose may have been tuned meanwhile.
    sets = json.loads(FILE.read_text(encoding="utf-8")) | {options.purpose: tuned}
    options.output.write_text(json.dumps(sets, indent=1) + "\n", encoding="utf-8")
