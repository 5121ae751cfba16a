"""The value network: features to the log-odds of winning.

The first layer is a sum of rows, one for each feature, so a column's share is computed once and a
move only exchanges two shares. Part of each row goes to sums for the whole table, and part to sums
for the feature's own suit; these are rectified and then added over the suits. The second layer has
its own weights for each size of the stock, and the output for each kind of moment as well.
"""

from typing import Any

from spider_widget.analysis.compiled.jit import inline
from spider_widget.analysis.expert.network.features import (
    FEATURE_ROWS,
    NO_SUIT,
    STOCK_SIZES,
    unpack_feature,
)
from spider_widget.analysis.expert.network.vectors import (
    WIDTH,
    add,
    fill,
    gate,
    load,
    multiply,
    store,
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
def second_layer(weights: Any, stock: int, sums: Any, active: Any) -> Any:
    """The second layer before its biases. Leaves the first layer's output in `active`."""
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
