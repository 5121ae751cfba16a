"""The trained network, which plays any number of suits, and its file."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, allocate, np
from spider_widget.analysis.compiled.webassembly import on_disk
from spider_widget.analysis.expert.network.features import FEATURE_ROWS
from spider_widget.analysis.expert.network.layers import ROW, ROWS, SUIT_UNITS, TABLE_UNITS
from spider_widget.analysis.expert.network.vectors import WIDTH
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import InvalidValueError

FILE = Path(__file__).with_name("weights.npz")
ARCHITECTURE = f"{FEATURE_ROWS} features, {TABLE_UNITS} + 4 x {SUIT_UNITS} units, {WIDTH} units"
GROWTH = 0.58  # above 1, ten times the effort buys about four times the work
_LEAST_EFFORT, _MOST_EFFORT = 0.01, 30  # beyond these, effort is not known to matter


class Calibration(NamedTuple):
    """The network learns the chances of a player with a tiny search; this gives the expert's."""

    offset: float = 0.0
    slope: float = 1.0
    per_deal: float = 0.0
    per_effort: float = 0.0
    without_stock: float = 0.0

    @staticmethod
    def terms(odds: float, deals: int, effort: float) -> tuple[float, ...]:
        """What the fields multiply."""
        work = math.log(min(max(effort, _LEAST_EFFORT), _MOST_EFFORT))
        return 1.0, odds, deals, min(work, work * GROWTH), not deals

    def chance(self, odds: float, deals: int, effort: float) -> float:
        terms = zip(self, self.terms(odds, deals, effort), strict=True)
        return (1 + math.tanh(sum(factor * term for factor, term in terms) / 2)) / 2


class Model(NamedTuple):
    weights: NDArray[np.float32]
    calibrations: dict[int, Calibration]  # by suit count


@cache
def shipped() -> Model:
    return read_model(on_disk(FILE))


def read_model(file: Path) -> Model:
    weights = allocate(np.float32, ROWS * ROW)
    with np.load(file, allow_pickle=False) as arrays:
        if arrays["architecture"] != ARCHITECTURE:
            raise InvalidValueError(
                f"{file} is for {arrays['architecture']}, not for {ARCHITECTURE}"
            )
        weights[:] = arrays["weights"]
        calibrations = [Calibration(*row) for row in arrays["calibrations"].tolist()]
    return Model(weights, dict(zip(SUIT_COUNTS, calibrations, strict=True)))
