"""Fits the map from the network's log-odds to the chances of the expert at its default effort."""

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.expert.network.model import Calibration
from spider_widget.analysis.expert.network.vectors import allocate
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.analysis.expert.thinking import Thinker
from spider_widget.engine.game import Game

FIRST_DEAL = 100_001  # PySolFC's numbers; the benchmark reports on those from 1
_EVERY = 3
_EXTREME = 8  # log-odds beyond which a game is decided
_SHARE = 0.2  # what one forecast counts for: those of one game are far from independent
# With few lost games (or few won) the fit is drawn towards leaving the network's odds as they are.
_PRIOR_GAMES = np.array([0.2, 3.0, 10.0])


def calibrate(weights: NDArray[np.float32], suits: int, games: int) -> Calibration:
    thinker = Thinker(allocate(WORKSPACE)[0], weights, effort=1.0)
    rows, results = [], []
    wins = 0
    for deal in range(FIRST_DEAL, FIRST_DEAL + games):
        forecasts, won = _play(thinker, Game.from_pysol(deal, suits=suits))
        rows += [(1, odds, stock) for odds, stock in forecasts]
        results += [won] * len(forecasts)
        wins += won
    calibration = Calibration(*_fit(np.reshape(rows, (-1, 3)), np.array(results)).tolist())
    print(f"{suits} suits: won {wins} of {games}, {calibration}", flush=True)
    return calibration


def _play(thinker: Thinker, game: Game) -> tuple[list[tuple[float, int]], bool]:
    position = game.position
    forecasts = []
    decisions = 0
    while moves := thinker.plan(position.masked()):
        end = position.masked()
        for move in moves:
            position = position.after(move)
            end = end if move.is_deal else end.after(move)
        if decisions % _EVERY == 0 and not position.is_won:
            odds = thinker.odds(end)
            if abs(odds) < _EXTREME:
                forecasts.append((odds, len(end.stock)))
        decisions += 1
    return forecasts, position.is_won


def _fit(rows: NDArray[np.float64], results: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, in half steps for safety."""
    prior = np.array(Calibration())
    fitted = prior.copy()
    for _ in range(60):
        chances = 1 / (1 + np.exp(-rows @ fitted))
        slope = rows.T @ (_SHARE * (chances - results)) + _PRIOR_GAMES * (fitted - prior)
        curvature = rows.T * (_SHARE * chances * (1 - chances)) @ rows + np.diag(_PRIOR_GAMES)
        fitted -= np.linalg.solve(curvature, slope) / 2
    return fitted
