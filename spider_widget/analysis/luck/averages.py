"""The test: is the mean of some percentiles further from 50 than luck explains?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

FAIR = 50
FALSE_ALARMS = 0.05  # for the two tests together
FEWEST = 10  # percentiles, for their mean to be near enough to normal

_LEVEL = FALSE_ALARMS / 2
# That of a uniform percentile. Ties only make the true one smaller, which errs towards "fair".
_SPREAD = 100 / math.sqrt(12)


@dataclass(frozen=True)
class Average:
    """The mean `percentile` of `count` deals or turned cards: 50 is fair, and lower is worse."""

    count: int
    percentile: float

    @staticmethod
    def of(percentiles: Sequence[float]) -> "Average":
        return Average(len(percentiles), fmean(percentiles) if percentiles else math.nan)

    @property
    def p(self) -> float:
        """How often fair cards average at least this far from 50, either way."""
        if not self.count:
            return 1.0
        return math.erfc(abs(self.percentile - FAIR) / standard_error(self) / math.sqrt(2))

    def __repr__(self) -> str:
        return f"<Average of {self.count}: percentile {self.percentile:.1f}, p = {self.p:.2g}>"


def can_be_judged(average: Average) -> bool:
    return average.count >= FEWEST


def is_unusual(average: Average) -> bool:
    return can_be_judged(average) and average.p < _LEVEL


def ordinary_range(average: Average) -> tuple[float, float]:
    """The means of as many percentiles that would not be unusual."""
    reach = NormalDist().inv_cdf(1 - _LEVEL / 2) * standard_error(average)
    return FAIR - reach, FAIR + reach


def standard_error(average: Average) -> float:
    return _SPREAD / math.sqrt(average.count)
