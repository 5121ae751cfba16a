"""Confidence intervals and a test, for rates and for pairs."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

Interval = tuple[float, float]

_MOST_FREEDOM = 5000  # beyond this a quantile moves by under a thousandth


def wilson(wins: int, games: int, confidence: float = 0.95) -> Interval:
    """Wilson's score interval, which stays honest for few games and at 0% and 100%."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - reach if wins else 0.0, centre + reach if wins < games else 1.0


def paired_rates(
    both: int, first: int, second: int, neither: int, confidence: float = 0.95
) -> Interval:
    """Newcombe's score interval for one rate minus another; `first` and `second` won alone."""
    games, wins, other_wins = both + first + second + neither, both + first, both + second
    rate, other = wins / games, other_wins / games
    low, high = wilson(wins, games, confidence)
    other_low, other_high = wilson(other_wins, games, confidence)
    agreement: float = both * neither - first * second
    if agreement > 0:
        agreement = max(agreement - games / 2, 0)
    margins = wins * (games - wins) * other_wins * (games - other_wins)
    correlation = agreement / math.sqrt(margins) if margins else 0

    def combined(a: float, b: float) -> float:
        return math.sqrt(max(a * a - 2 * correlation * a * b + b * b, 0))

    return (
        rate - other - combined(rate - low, other_high - other),
        rate - other + combined(high - rate, other - other_low),
    )


def mean_interval(values: Sequence[float], confidence: float = 0.95) -> Interval:
    """Student's interval."""
    if len(values) < 2:
        return -math.inf, math.inf
    reach = _student(confidence, len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


def sign_test(better: int, worse: int) -> float:
    """How often equals would split the decided deals at least this unevenly, either way."""
    decided = better + worse
    scale = math.lgamma(decided + 1) - decided * math.log(2)
    tail = math.fsum(
        math.exp(scale - math.lgamma(count + 1) - math.lgamma(decided - count + 1))
        for count in range(min(better, worse) + 1)
    )
    return min(2 * tail, 1.0)


def mean_test(values: Sequence[float]) -> float:
    """Student's test: how often values that average zero would have a mean so far from it."""
    if len(values) < 2 or not any(values):
        return 1.0
    freedom = min(len(values) - 1, _MOST_FREEDOM)
    error = stdev(values) / math.sqrt(len(values))
    return max(1 - _covered(math.atan2(abs(fmean(values)), error * math.sqrt(freedom)), freedom), 0)


def _student(confidence: float, freedom: int) -> float:
    """The two-sided quantile."""
    freedom, low, high = min(freedom, _MOST_FREEDOM), 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _covered(middle, freedom) < confidence else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _covered(angle: float, freedom: int) -> float:
    """The share within ±t. With t = √freedom · tan a, the density goes as cos(a)^(freedom-1)."""
    sine, cosine = math.sin(angle), math.cos(angle)
    share, term = (2 * angle / math.pi, 2 / math.pi * cosine) if freedom % 2 else (0.0, 1.0)
    for power in range(freedom % 2, freedom - 1, 2):
        share += sine * term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return share
