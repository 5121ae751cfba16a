"""How well some games were played: the chances given away for each real decision, as a win rate.

Luck plays no part, since each decision is judged before its new card is seen.
"""

import csv
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from spider_widget.advice.wording import counted
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.judge import stretches_of
from spider_widget.engine.position import Position

SCALES_FILE = "rating_scales.txt"

# One disaster says little of a player's other games, so it counts as no more than this.
_MOST_LOST = 0.15
_FEWEST_DECISIONS = 3
_RANDOM_ACCURACY = 0.04
_Z = 1.96  # for an interval of 95%
# How far each level may lie below the expert, in the log-odds of winning a deal.
_LEVELS = {"expert": 0.35, "advanced": 1.2, "intermediate": 2.4, "casual": 4.0}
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
        """A stretch is a whole decision at even chances, and less as the game is decided."""
        return cls(
            sum(min(max(before - after, 0), _MOST_LOST) for before, after in stretches),
            sum(2 * math.sqrt(max(before * (1 - before), 0)) for before, _ in stretches),
        )

    @classmethod
    def total(cls, games: Iterable["Errors"]) -> "Errors":
        return cls(*map(sum, zip(*games, strict=True)))

    @property
    def size(self) -> float:
        """The root of the loss for each decision, whose noise is the same at every level."""
        # The decision that throws away a certain win has no weight of its own.
        return math.sqrt(self.lost / max(self.decisions, 1))


class Scale(NamedTuple):
    """For one suit count. `python -m training rating` fits it."""

    expert: float  # its win rate
    slope: float
    power: float
    noise: float  # the standard deviation of `Errors.size` for one decision
    doubt: float  # that of the win rate, among players whose errors are of one size
    random: float  # the size of random play's errors

    def shortfall(self, size: float) -> float:
        """How far errors of this size leave a player below the expert, in log-odds."""
        return self.slope * math.pow(max(size, 0), self.power)

    def rate(self, size: float) -> float:
        return 1 / (1 + math.exp(min(self.shortfall(size), 50)) * (1 - self.expert) / self.expert)


@dataclass(frozen=True, repr=False)
class Rating:
    """`rate` is the share of deals that such play wins with no undo, from `low` to `high` (95%).

    With too few real decisions, the `level` is "unrated" and the rate is NaN.
    """

    suits: int
    rate: float
    low: float
    high: float
    level: str

    @property
    def is_rated(self) -> bool:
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


def has_choice(positions: Iterable[Position]) -> bool:
    return any(len(position.legal_moves()) > 1 for position in positions)


def errors_in(decisions: Sequence[Decision], left_out: Collection[int] = ()) -> Errors:
    """A stretch does not count if it offers no choice, or if one of its moves is `left_out`."""
    line = [d.position for d in decisions], [d.move for d in decisions]
    stretches = (decisions[start:end] for start, end in stretches_of(*line))
    return Errors.of(
        [
            Stretch(moves[0].before, moves[-1].after)
            for moves in stretches
            if has_choice(d.position for d in moves)
            and not any(d.number in left_out for d in moves)
        ]
    )


def rating_of(errors: Errors, suits: int) -> Rating:
    scale = scales()[suits]
    if errors.decisions < _FEWEST_DECISIONS:
        return Rating(suits, math.nan, 0.0, scale.expert, UNRATED)
    size, reach = errors.size, _Z * scale.noise / math.sqrt(errors.decisions)
    rate = scale.rate(size)
    below, above = (
        math.hypot(scale.rate(size + shift) - rate, _Z * scale.doubt) for shift in (reach, -reach)
    )
    levels = (level for level, most in _LEVELS.items() if scale.shortfall(size) <= most)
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
