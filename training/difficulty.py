"""Fit the difficulty of a deal, by least squares.

What it predicts is how many cards `players.hint` has not turned by the last deal.
"""

import argparse
import json

import numpy as np
import pandas as pd

from spider_widget import Game, Move, Position, players
from spider_widget.analysis.batch.difficulty import MODEL_FILE, signs
from spider_widget.engine.cards import SUIT_COUNTS

FILE = MODEL_FILE
FIRST_GAME = 200_001  # PySolFC's numbers; the benchmark reports on those from 1


def hint_until_last_deal(position: Position) -> list[Move] | None:
    return players.hint(position) if position.stock else None


def fit(suits: int, numbers: range, jobs: int | None) -> dict[str, object]:
    games = players.compare(hint_until_last_deal, numbers, suits=suits, jobs=jobs)
    read = pd.DataFrame([signs(Game(code).position) for code in games["deal"]])
    weights = np.linalg.lstsq(read - read.mean(), games["hidden"].astype(float))[0].round(3)
    return {
        "weights": dict(zip(read, weights.tolist(), strict=True)),
        "quantiles": np.quantile(read @ weights, np.linspace(0, 1, 21)).round(3).tolist(),
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deals", type=int, default=800, help="for each number of suits")
    parser.add_argument("--jobs", type=int, help="default: all cores")


def run(options: argparse.Namespace) -> None:
    numbers = range(FIRST_GAME, FIRST_GAME + options.deals)
    models = {suits: fit(suits, numbers, options.jobs) for suits in SUIT_COUNTS}
    options.output.write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")
