"""Fits the map from the network's log-odds to the chances of the expert, at any effort."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.expert.network.model import Calibration, Model
from spider_widget.analysis.expert.search.contest import log_odds_of
from spider_widget.engine.deck import DEALS
from training.expert.games import Played, games

Floats = NDArray[np.float64]

FIRST_DEAL = 100_001  # PySolFC's numbers; the benchmark reports on those from 1
_EXTREME = 8  # log-odds beyond which a game is decided
_SHARE = 0.2  # what one forecast counts for: those of one game are far from independent
# With few lost games (or few won) the fit is drawn towards its prior.
# A few hundred games barely show what effort gains, so the fit starts from three points a doubling.
FIRST_PRIOR = Calibration(per_effort=0.2)
_PRIOR_GAMES = np.array([0.2, 3.0, 10.0, 500.0, 3.0])


def calibrate(
    weights: NDArray[np.float32],
    suits: int,
    counts: dict[float, int],
    prior: Calibration,
    file: Path | None,
) -> Calibration:
    """From so many games at each effort, with their luck taken out."""
    model = Model(weights, {suits: Calibration()})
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
    """For games whose forecasts were not calibrated."""
    rows, results = [], []
    for game in played:
        deals = DEALS
        all_odds = list(map(log_odds_of, game.forecasts))
        for plan, odds, result in zip(game.plans, all_odds, game.results(), strict=False):
            if abs(odds) < _EXTREME:
                rows.append(Calibration.terms(odds, deals, game.effort))
                results.append(result)
            deals -= plan.endswith("deal")
    terms = np.reshape(rows, (-1, len(Calibration._fields)))
    return Calibration(*_regression(terms, np.array(results), np.array(prior)).tolist())


def _regression(rows: Floats, results: Floats, prior: Floats) -> Floats:
    """Logistic regression by Newton's method, in half steps for safety."""
    fitted = prior.copy()
    for _ in range(60):
        chances = 1 / (1 + np.exp(-rows @ fitted))
        slope = rows.T @ (_SHARE * (chances - results)) + _PRIOR_GAMES * (fitted - prior)
        curvature = rows.T * (_SHARE * chances * (1 - chances)) @ rows + np.diag(_PRIOR_GAMES)
        fitted -= np.linalg.solve(curvature, slope) / 2
    return fitted
