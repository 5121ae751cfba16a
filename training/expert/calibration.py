"""Fits the map from the networks' log-odds to the chances of the expert, at any effort."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.expert.network.inputs import STOCK_SIZES
from spider_widget.analysis.expert.network.model import Calibration, Model, log_odds_of, log_work
from spider_widget.engine.position import DEALS
from training.expert.games import Played, games

Floats = NDArray[np.float64]

FIRST_DEAL = 100_001  # PySolFC's numbers; the benchmark reports on those from 1
# The games are played with this guess, so that the chances in endings are about right.
FIRST_PRIOR = Calibration(offsets=(1.0,) * STOCK_SIZES, per_effort=0.15)
_EXTREME = 8  # log-odds beyond which a game is decided
_SHARE = 0.5  # what one forecast counts for: those of one game are far from independent

# With few lost games (or few won) the fit is drawn towards its prior, and much more strongly
# towards changing alike for neighbouring sizes of the stock. These count as so many games.
_TO_PRIOR = np.diag([0.05] * STOCK_SIZES + [1.0] * STOCK_SIZES + [50.0])
_STEPS = np.delete(np.diff(np.eye(2 * STOCK_SIZES + 1), axis=0), [STOCK_SIZES - 1, -1], axis=0)
_PULL = _TO_PRIOR + 30 * _STEPS.T @ _STEPS


def calibrate(
    networks: NDArray[np.float32],
    suits: int,
    counts: dict[float, int],
    prior: Calibration,
    file: Path | None,
) -> Calibration:
    """From so many games at each effort, with their luck taken out."""
    model = Model(networks, {suits: FIRST_PRIOR})
    played = [
        game
        for effort, count in counts.items()
        for game in games(model, suits, effort, range(FIRST_DEAL, FIRST_DEAL + count), file)
    ]
    calibration = fit(played, prior)
    wins = sum(game.won for game in played)
    print(f"{suits} suits: won {wins} of {len(played)}, {calibration}", flush=True)
    return calibration


def fit(played: list[Played], prior: Calibration) -> Calibration:
    """For games whose forecasts were calibrated by `FIRST_PRIOR`."""
    rows, results = [], []
    for game in played:
        deals, work = DEALS, log_work(game.effort)
        for plan, forecast, result in zip(game.plans, game.forecasts, game.results(), strict=False):
            guessed = FIRST_PRIOR.offsets[deals] + FIRST_PRIOR.per_effort * work
            if abs(odds := log_odds_of(forecast) - guessed) < _EXTREME:
                size = np.eye(STOCK_SIZES)[deals]
                rows.append([*size, *size * odds, work])
                results.append(result)
            deals -= plan.endswith("deal")
    terms = np.reshape(rows, (-1, len(prior.numbers)))
    return Calibration.of(_regression(terms, np.array(results), np.array(prior.numbers)).tolist())


def _regression(rows: Floats, results: Floats, prior: Floats) -> Floats:
    """Logistic regression by Newton's method, in half steps for safety."""
    fitted = prior.copy()
    for _ in range(60):
        chances = (1 + np.tanh(rows @ fitted / 2)) / 2
        slope = rows.T @ (_SHARE * (chances - results)) + _PULL @ (fitted - prior)
        curvature = rows.T * (_SHARE * chances * (1 - chances)) @ rows + _PULL
        fitted -= np.linalg.solve(curvature, slope) / 2
    return fitted
