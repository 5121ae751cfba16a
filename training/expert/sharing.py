"""Parameters that many weights share while the network learns, so that one game teaches them all.

A row of the weights is the sum of a row of its own and of rows that it shares with similar
features. Besides, most units of the first layer come in channels of thirteen, one for each rank,
and a channel shares a stencil: what it learns about a Six on a Seven holds for a Nine on a Ten.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.arrays import WIDTH
from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.compiled.native import add, fill, load, store
from spider_widget.analysis.compiled.rules import KING
from spider_widget.analysis.expert.network.inputs import FAMILIES, STOCK_SIZES
from spider_widget.analysis.expert.network.model import MOMENTS, ROW, ROWS, TABLE_UNITS
from training.expert.gradient import increase

# For each block of rows, the dimensions that each of its shared rows depends on.
_BLOCKS = {**FAMILIES, "second": (STOCK_SIZES, WIDTH), "output": (STOCK_SIZES, MOMENTS)}
_SHARED: dict[str, list[tuple[int, ...]]] = {
    "head": [(0, 1), (1, 2), (0, 2)],
    "foot": [(0, 1), (1, 2), (0,)],
    "column": [(0, 3), (1, 2), (0, 1)],
    "bare": [(0,)],
    "stage": [(0,), (1,)],
    "unseen": [(0, 1)],
    "absent": [(0,)],
    "suit": [(1,), (0, 2)],
    "second": [(1,)],
    "output": [(1,), ()],
}
_RANKED = {"head", "foot", "unseen", "absent"}  # their first dimension is a rank
_TABLE_CHANNELS = 7
CHANNELS = _TABLE_CHANNELS + 3
_REACH = 2  # ranks further than this from a unit's own are only "lower" or "higher"


def _shared_rows() -> tuple[NDArray[np.int64], list[tuple[Any, ...]]]:
    parts = np.full((ROWS, 4), -1)
    parts[:, 0] = np.arange(ROWS)
    shared: dict[tuple[Any, ...], int] = {}
    places = ((name, place) for name, shape in _BLOCKS.items() for place in np.ndindex(shape))
    for row, (name, place) in enumerate(places):
        for part, axes in enumerate(_SHARED[name], 1):
            key = (name, axes, *(place[axis] for axis in axes))
            parts[row, part] = shared.setdefault(key, ROWS + len(shared))
    return parts, list(shared)


# For each row of the weights, the rows of parameters that add up to it, padded with -1.
PARTS, _KEYS = _shared_rows()
PARAMETER_ROWS = ROWS + len(_KEYS)
_FIRST_KEYS = [key for key in _KEYS if key[0] in FAMILIES]
OWN = slice(ROWS)
FIRST_LAYER = slice(ROWS, ROWS + len(_FIRST_KEYS))
SECOND_LAYER = slice(FIRST_LAYER.stop, FIRST_LAYER.stop + WIDTH)
OUTPUTS = slice(SECOND_LAYER.stop, PARAMETER_ROWS)

# The units that are in channels, as [channel, rank].
CHANNEL_UNITS = np.concatenate(
    [
        np.arange(_TABLE_CHANNELS * KING),
        TABLE_UNITS + np.arange((CHANNELS - _TABLE_CHANNELS) * KING),
    ]
).reshape(CHANNELS, KING)
IN_CHANNEL = np.isin(np.arange(ROW), CHANNEL_UNITS)


def _stencil_rows() -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    rows: dict[tuple[Any, ...], int] = {}
    taps = np.zeros((len(_FIRST_KEYS), KING), np.int64)
    for row, (name, axes, *place) in enumerate(_FIRST_KEYS):
        for rank in range(KING):
            if name in _RANKED and axes[0] == 0:
                distance = min(max(place[0] - rank, -_REACH - 1), _REACH + 1)
                key = (abs(distance) <= _REACH, name, axes, distance, *place[1:])
            else:
                key = (False, name, axes, *place)
            taps[row, rank] = rows.setdefault(key, len(rows))
    return taps, np.array([key[0] for key in rows])


# The stencil's row for each [shared row, rank of a unit]; and which of its rows are for near ranks.
TAPS, NEAR = _stencil_rows()


@kernel
def sum_parts(parameters: Any, weights: Any) -> None:
    for row in range(ROWS):
        for unit in range(0, ROW, WIDTH):
            vector = fill(0.0)
            for part in PARTS[row]:
                if part >= 0:
                    vector = add(vector, load(parameters, part * ROW + unit))
            store(weights, row * ROW + unit, vector)


@kernel
def spread_to_parts(gradient: Any, slopes: Any) -> None:
    for row in range(ROWS):
        for part in PARTS[row]:
            for unit in range(0, ROW if part >= 0 else 0, WIDTH):
                increase(slopes, part * ROW + unit, load(gradient, row * ROW + unit))


@kernel
def add_stencil(stencil: Any, first_layer: Any) -> None:
    for row in range(len(TAPS)):
        for channel in range(CHANNELS):
            for rank in range(KING):
                first_layer[row, CHANNEL_UNITS[channel, rank]] += stencil[TAPS[row, rank], channel]


@kernel
def spread_to_stencil(first_layer: Any, stencil: Any) -> None:
    for row in range(len(TAPS)):
        for channel in range(CHANNELS):
            for rank in range(KING):
                stencil[TAPS[row, rank], channel] += first_layer[row, CHANNEL_UNITS[channel, rank]]
