"""The trained networks, one file for each suit count."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.expert.memory import allocate
from spider_widget.analysis.expert.network import ROW, ROWS

FOLDER = Path(__file__).with_name("weights")


class Calibration(NamedTuple):
    """The network learns the chances of a player with a tiny search; this gives the expert's."""

    offset: float = 0.0
    slope: float = 1.0
    per_deal: float = 0.0

    def chance(self, odds: float, stock: int) -> float:
        return 1 / (1 + math.exp(-self.offset - self.slope * odds - self.per_deal * stock))


class Model(NamedTuple):
    weights: NDArray[np.float32]
    calibration: Calibration

    @staticmethod
    def read(suits: int, folder: Path = FOLDER) -> "Model":
        weights = allocate(np.float32, ROWS * ROW)
        with np.load(_path(suits, folder), allow_pickle=False) as arrays:
            weights[:] = arrays["weights"]
            return Model(weights, Calibration(*arrays["calibration"].tolist()))

    def write(self, suits: int, folder: Path = FOLDER) -> None:
        weights = self.weights.astype(np.float16)
        np.savez_compressed(_path(suits, folder), weights=weights, calibration=self.calibration)


@cache
def shipped(suits: int) -> Model:
    return Model.read(suits)


def _path(suits: int, folder: Path) -> Path:
    return folder / f"suits-{suits}.npz"
