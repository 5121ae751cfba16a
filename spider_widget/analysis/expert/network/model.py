"""The trained network, which plays any number of suits, and its file."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.expert.network.layers import ROW, ROWS
from spider_widget.analysis.expert.network.vectors import allocate
from spider_widget.engine.cards import SUIT_COUNTS

FILE = Path(__file__).with_name("weights.npz")


class Calibration(NamedTuple):
    """The network learns the chances of a player with a tiny search; this gives the expert's."""

    offset: float = 0.0
    slope: float = 1.0
    per_deal: float = 0.0

    def chance(self, odds: float, stock: int) -> float:
        return (1 + math.tanh((self.offset + self.slope * odds + self.per_deal * stock) / 2)) / 2


class Model(NamedTuple):
    weights: NDArray[np.float32]
    calibrations: dict[int, Calibration]  # by suit count


@cache
def shipped() -> Model:
    weights = allocate(np.float32, ROWS * ROW)
    with np.load(FILE, allow_pickle=False) as arrays:
        weights[:] = arrays["weights"]
        calibrations = [Calibration(*row) for row in arrays["calibrations"].tolist()]
    return Model(weights, dict(zip(SUIT_COUNTS, calibrations, strict=True)))
