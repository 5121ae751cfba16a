"""The grade of one move, and the rating of whole games."""

import csv
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from spider_widget.advice.wording import counted
from spider_widget.analysis.expert.coaching import chances_below, fall
from spider_widget.engine import TextEnum

# How large a fall in the chances is, and what it is called.


class Grade(TextEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def symbol(self) -> str:
        return {"good": "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}[self]


LEAST_FALL = {Grade.BLUNDER: 1.0, Grade.MISTAKE: 0.5, Grade.INACCURACY: 0.25}


def grade_of(before: float, after: float) -> Grade:
    size = fall(before, after)
    return next((grade for grade, least in LEAST_FALL.items() if size >= least), Grade.GOOD)


def least_unmarked(before: float) -> float:
    return chances_below(before, LEAST_FALL[Grade.INACCURACY])


# How well some games were played: the chances given away for each real decision, as a win rate.
#
# Luck plays no part, since each decision is judged before its new card is seen.

SCALES_FILE = "rating_scales.txt"

# One disaster says little of a player's other games, so it counts as no more than this.
_MOST_LOST = 0.15
_FEWEST_DECISIONS = 3
_RANDOM_ACCURACY = 0.04
_Z = 1.96  # for an interval of 95%
# How far each level may lie below the expert, in the log-odds of winning a deal.
_SKILL_LEVELS = {"expert": 0.35, "advanced": 1.2, "intermediate": 2.4, "casual": 4.0}
_LOWEST_LEVEL, UNRATED = "beginner", "unrated"


class Stretch(NamedTuple):
    """The moves from one new card to the next: the chances on offer, and those that they left."""

    before: float
    after: float


class Errors(NamedTuple):
    """The chances that were `lost`, in so many real `decisions`."""

    lost: float = 0.0
    decisions: float = 0.0

    @classmethod
    def of(cls, stretches: Sequence[Stretch]) -> "Errors":
        """A stretch counts as one decision at even chances, and for less the more the game is
        decided.
        """
        return cls(
            sum(min(max(before - after, 0), _MOST_LOST) for before, after in stretches),
            sum(2 * math.sqrt(max(before * (1 - before), 0)) for before, _ in stretches),
        )

    @classmethod
    def total(cls, games: Iterable["Errors"]) -> "Errors":
        return cls(*map(sum, zip(*games, strict=True)))

    @property
    def size(self) -> float:
        """The square root of the loss per decision.

        Its noise is the same for weak and strong players.
        """
        # A certain win has a weight of 0, so throwing it away must not divide by that.
        return math.sqrt(self.lost / max(self.decisions, 1))


class Scale(NamedTuple):
    """For one suit count. `python -m training rating` fits it."""

    expert: float  # the expert's win rate
    slope: float
    power: float
    noise: float  # the standard deviation of `Errors.size` for one decision
    doubt: float  # the standard deviation of the win rate among players with equal errors
    random: float  # the size of random play's errors

    def shortfall(self, size: float) -> float:
        """How far errors of this size leave a player below the expert, in log-odds."""
        return self.slope * math.pow(max(size, 0), self.power)

    def rate(self, size: float) -> float:
        return 1 / (1 + math.exp(min(self.shortfall(size), 50)) * (1 - self.expert) / self.expert)


@dataclass(frozen=True, repr=False)
class Rating:
    """How well someone played, as `Review.rating` gives it. It prints as a sentence.

    Attributes:
        suits: The number of suits.
        rate: The share of deals that such play wins with no undo, or NaN if it is unrated.
        low: The lower end of its 95% interval.
        high: The upper end.
        level: "beginner", "casual", "intermediate", "advanced" or "expert". With fewer than three
            real decisions it is "unrated".
    """

    suits: int
    rate: float
    low: float
    high: float
    level: str

    @property
    def is_rated(self) -> bool:
        """Whether there were enough decisions for a rating."""
        return self.level != UNRATED

    def __str__(self) -> str:
        if not self.is_rated:
            return "There are too few real decisions for a rating."
        deals = f"{counted(self.suits, 'suit').replace(' ', '-').rstrip('s')} deals with no undo"
        wins = f"about {_share(self.rate)}" if self.rate >= 0.005 else "under 1%"
        spread = f" ({_share(self.low)} to {_share(self.high)})" * (self.high >= 0.005)
        return f"{self.level.capitalize()}: play like this wins {wins} of {deals}{spread}."

    def __repr__(self) -> str:
        return f"<Rating: {self}>"


def rating_of(errors: Errors, suits: int) -> Rating:
    scale = scales()[suits]
    if errors.decisions < _FEWEST_DECISIONS:
        return Rating(suits, math.nan, 0.0, scale.expert, UNRATED)
    size, reach = errors.size, _Z * scale.noise / math.sqrt(errors.decisions)
    rate = scale.rate(size)
    below, above = (
        math.hypot(scale.rate(size + shift) - rate, _Z * scale.doubt) for shift in (reach, -reach)
    )
    levels = (level for level, most in _SKILL_LEVELS.items() if scale.shortfall(size) <= most)
    low, high = max(rate - below, 0.0), min(rate + above, scale.expert)
    return Rating(suits, rate, low, high, next(levels, _LOWEST_LEVEL))


def accuracy_of(errors: Errors, suits: int) -> float:
    """1 where nothing was lost, and 4% for errors as large as those of random play."""
    return math.pow(_RANDOM_ACCURACY, (errors.size / scales()[suits].random) ** 2)


@cache
def scales() -> dict[int, Scale]:
    _, *rows = csv.reader(files(__package__).joinpath(SCALES_FILE).read_text("utf-8").splitlines())
    return {int(suits): Scale(*map(float, scale)) for suits, *scale in rows}


def _share(rate: float) -> str:
    return f"{rate:.0%}"
