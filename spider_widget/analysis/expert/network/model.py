"""The value network: features to the log-odds of winning.

The first layer is a sum of rows of the weights, one row for each feature. A column's part of that
sum is its *share*. It is worked out once, and a move only swaps the shares of two columns. Part of
each row goes to sums for the whole table, and part to sums for the feature's own suit. Those are
rectified, and then added over the suits. The second layer has its own weights for each size of the
stock, and the output has its own for each kind of moment as well.

The search treats shares and the result of `propagate` as opaque, so the layout can change here.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spider_widget.analysis.compiled.arrays import WIDTH, NDArray, allocate, np
from spider_widget.analysis.compiled.jit import inline
from spider_widget.analysis.compiled.webassembly import on_disk
from spider_widget.analysis.expert.network.inputs import (
    FEATURE_ROWS,
    NO_SUIT,
    STOCK_SIZES,
    unpack_feature,
)
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import InvalidValueError
from spider_widget.environment import IN_BROWSER

if TYPE_CHECKING or not IN_BROWSER:  # only kernels call these, and the browser has them compiled
    from spider_widget.analysis.compiled.native import (
        add,
        fill,
        gate,
        load,
        multiply,
        store,
        subtract,
        total,
    )

TABLE_UNITS = 128
SUIT_UNITS = 64
ROW = TABLE_UNITS + SUIT_UNITS
SUMS = TABLE_UNITS + 4 * SUIT_UNITS

# The moments that are valued: the player is to move, a card is about to turn, a deal is next.
TO_MOVE, TO_TURN, TO_DEAL = range(3)
MOMENTS = 3

# The weights are one matrix of ROW columns: feature rows, second layers, output rows. An output row
# holds the second layer's biases, the output's weights and the output's bias.
SECOND = FEATURE_ROWS
OUTPUT = SECOND + STOCK_SIZES * WIDTH
ROWS = OUTPUT + STOCK_SIZES * MOMENTS


SCRATCH = np.float32, (ROW,)  # the type of the record's field that `propagate` works in


def shares_field(*count: int) -> tuple[Any, tuple[int, ...]]:
    """The type of a record's field that holds one share, or so many."""
    return np.float32, (*count, SUMS)


@inline
def add_features(weights: Any, features: Any, count: int, sums: Any) -> None:
    for index in range(count):
        row, suit = unpack_feature(features[index])
        for unit in range(0, TABLE_UNITS, WIDTH):
            store(sums, unit, add(load(sums, unit), load(weights, row * ROW + unit)))
        if suit != NO_SUIT:
            for unit in range(TABLE_UNITS, ROW, WIDTH):
                own = unit + suit * SUIT_UNITS
                store(sums, own, add(load(sums, own), load(weights, row * ROW + unit)))


@inline
def clear(sums: Any) -> None:
    for unit in range(0, SUMS, WIDTH):
        store(sums, unit, fill(0.0))


@inline
def copy_share(source: Any, target: Any) -> None:
    for unit in range(0, SUMS, WIDTH):
        store(target, unit, load(source, unit))


@inline
def add_share(share: Any, sums: Any) -> None:
    for unit in range(0, SUMS, WIDTH):
        store(sums, unit, add(load(sums, unit), load(share, unit)))


@inline
def swap_shares(
    before: Any, after: Any, shares: Any, old: int, new: int, other_old: int, other_new: int
) -> None:
    """Make `after` the sums `before`, with two of the numbered `shares` replaced by two others."""
    for unit in range(0, SUMS, WIDTH):
        one = subtract(load(shares, new * SUMS + unit), load(shares, old * SUMS + unit))
        other = subtract(
            load(shares, other_new * SUMS + unit), load(shares, other_old * SUMS + unit)
        )
        store(after, unit, add(load(before, unit), add(one, other)))


@inline
def propagate(weights: Any, stock: int, sums: Any, active: Any) -> Any:
    """What `log_odds` needs: the second layer, without biases. `active` gets the first's output."""
    for unit in range(0, TABLE_UNITS, WIDTH):
        vector = load(sums, unit)
        store(active, unit, gate(vector, vector))
    for unit in range(TABLE_UNITS, ROW, WIDTH):
        pooled = fill(0.0)
        for suit in range(4):
            vector = load(sums, unit + suit * SUIT_UNITS)
            pooled = add(pooled, gate(vector, vector))
        store(active, unit, pooled)
    start = (SECOND + stock * WIDTH) * ROW
    # Four running sums, so that no addition waits for the one before.
    a = b = c = d = fill(0.0)
    for unit in range(0, ROW, 4):
        at = start + unit * WIDTH
        a = add(a, multiply(fill(active[unit]), load(weights, at)))
        b = add(b, multiply(fill(active[unit + 1]), load(weights, at + WIDTH)))
        c = add(c, multiply(fill(active[unit + 2]), load(weights, at + 2 * WIDTH)))
        d = add(d, multiply(fill(active[unit + 3]), load(weights, at + 3 * WIDTH)))
    return add(add(a, b), add(c, d))


@inline
def output_start(stock: int, moment: int) -> int:
    start: int = (OUTPUT + stock * MOMENTS + moment) * ROW
    return start


@inline
def log_odds(weights: Any, stock: int, moment: int, second: Any) -> float:
    start = output_start(stock, moment)
    vector = add(second, load(weights, start))
    weighted = multiply(gate(vector, vector), load(weights, start + WIDTH))
    return float(total(weighted) + weights[start + 2 * WIDTH])


# The trained networks, one for each size of the stock and any number of suits, and their file.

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
