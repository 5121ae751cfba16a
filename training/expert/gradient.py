"""The gradient of the cross-entropy between the network and its targets."""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.expert.network.features import NO_SUIT, describe_table, unpack_feature
from spider_widget.analysis.expert.network.layers import (
    ROW,
    SECOND,
    SUIT_UNITS,
    SUMS,
    TABLE_UNITS,
    add_features,
    clear,
    log_odds,
    output_start,
    second_layer,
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
from training.expert.samples import unpack


@kernel
def increase(floats: Any, start: int, vector: Any) -> None:
    store(floats, start, add(load(floats, start), vector))


@kernel
def add_gradient(
    scratches: Any, tables: Any, weights: Any, gradient: Any, samples: Any, batch: Any
) -> float:
    """Add the gradient for these samples. Returns their mean squared error."""
    scratch = scratches[0]
    sums, active, slopes = scratch.sums, scratch.active, scratch.slopes
    squares = 0.0
    for index in batch:
        sample = samples[index]
        unpack(sample, tables[0])
        count = describe_table(tables[0], scratch.features, -1)
        clear(sums)
        add_features(weights, scratch.features, count, sums)
        second = second_layer(weights, sample.stock, sums, active)
        odds = log_odds(weights, sample.stock, sample.moment, second)
        error = 1 / (1 + math.exp(-odds)) - sample.target
        squares += error * error / len(batch)
        error /= len(batch)

        start = output_start(sample.stock, sample.moment)
        second = add(second, load(weights, start))
        slope = gate(second, multiply(fill(error), load(weights, start + WIDTH)))
        increase(gradient, start, slope)
        increase(gradient, start + WIDTH, gate(second, multiply(fill(error), second)))
        gradient[start + 2 * WIDTH] += error

        start = (SECOND + sample.stock * WIDTH) * ROW
        for unit in range(ROW):
            increase(gradient, start + unit * WIDTH, multiply(fill(active[unit]), slope))
            slopes[unit] = total(multiply(load(weights, start + unit * WIDTH), slope))
        for unit in range(0, SUMS, WIDTH):
            pooled = unit if unit < ROW else TABLE_UNITS + (unit - TABLE_UNITS) % SUIT_UNITS
            store(sums, unit, gate(load(sums, unit), load(slopes, pooled)))
        for feature in range(count):
            row, suit = unpack_feature(scratch.features[feature])
            for unit in range(0, TABLE_UNITS, WIDTH):
                increase(gradient, row * ROW + unit, load(sums, unit))
            if suit != NO_SUIT:
                for unit in range(TABLE_UNITS, ROW, WIDTH):
                    increase(gradient, row * ROW + unit, load(sums, unit + suit * SUIT_UNITS))
    return squares
