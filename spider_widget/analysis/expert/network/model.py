"""The trained networks, one for each size of the stock and any number of suits, and their file."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, allocate, np
from spider_widget.analysis.compiled.webassembly import on_disk
from spider_widget.analysis.expert.network.features import FEATURE_ROWS, STOCK_SIZES
from spider_widget.analysis.expert.network.layers import ROW, ROWS, SUIT_UNITS, TABLE_UNITS
from spider_widget.analysis.expert.network.vectors import WIDTH
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import InvalidValueError

FILE = Path(__file__).with_name("weights.npz")
ARCHITECTURE = (
    f"{STOCK_SIZES} networks of {FEATURE_ROWS} features, "
    f"{TABLE_UNITS} + 4 x {SUIT_UNITS} units, {WIDTH} units"
)
_LEAST_EFFORT, _MOST_EFFORT = 0.01, 30  # beyond these, effort is not known to matter
_SURE = 1e-6


def work_at(effort: float) -> float:
    """Above 1, ten times the effort buys about four times the work."""
    return min(effort, math.pow(effort, 0.58))


def log_work(effort: float) -> float:
    return math.log(work_at(min(max(effort, _LEAST_EFFORT), _MOST_EFFORT)))


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def log_odds_of(chance: float) -> float:
    clipped = min(max(chance, _SURE), 1 - _SURE)
    return math.log(clipped / (1 - clipped))


class Calibration(NamedTuple):
    """The networks learn the chances of a player with a tiny search; this gives the expert's."""

    offsets: tuple[float, ...] = (0.0,) * STOCK_SIZES  # by deals left, as are the slopes
    slopes: tuple[float, ...] = (1.0,) * STOCK_SIZES
    per_effort: float = 0.0

    @classmethod
    def of(cls, numbers: Sequence[float]) -> "Calibration":
        return cls(tuple(numbers[:STOCK_SIZES]), tuple(numbers[STOCK_SIZES:-1]), numbers[-1])

    @property
    def numbers(self) -> list[float]:
        return [*self.offsets, *self.slopes, self.per_effort]

    def chance(self, odds: float, deals: int, effort: float) -> float:
        offset = self.offsets[deals] + self.per_effort * log_work(effort)
        return chance_of(offset + self.slopes[deals] * odds)


class Model(NamedTuple):
    networks: NDArray[np.float32]  # a row of weights for each size of the stock
    calibrations: dict[int, Calibration]  # by suit count


def blank_networks() -> NDArray[np.float32]:
    return allocate(np.float32, STOCK_SIZES * ROWS * ROW).reshape(STOCK_SIZES, ROWS * ROW)


@cache
def shipped() -> Model:
    return read_model(on_disk(FILE))


def read_model(file: Path) -> Model:
    networks = blank_networks()
    with np.load(file, allow_pickle=False) as arrays:
        if arrays["architecture"] != ARCHITECTURE:
            raise InvalidValueError(
                f"{file} is for {arrays['architecture']}, not for {ARCHITECTURE}"
            )
        # One at a time, since in a browser each weight passes through Python.
        for stock, weights in enumerate(arrays["weights"]):
            networks[stock] = weights
        calibrations = map(Calibration.of, arrays["calibrations"].tolist())
    return Model(networks, dict(zip(SUIT_COUNTS, calibrations, strict=True)))
