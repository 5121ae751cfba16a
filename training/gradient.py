"""The gradient of the cross-entropy between the network and its targets."""

import math
from typing import Any

from spider_widget.analysis.expert.features import NO_SUIT, unpack_feature
from spider_widget.analysis.expert.lanes import (
    LANES,
    add,
    fill,
    gate,
    load,
    multiply,
    repeat,
    store,
    total,
)
from spider_widget.analysis.expert.network import (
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
from training.samples import compiled


@compiled
def increase(floats: Any, start: int, lanes: Any) -> None:
    store(floats, start, add(load(floats, start), lanes))


@compiled
def add_gradient(scratches: Any, weights: Any, gradient: Any, samples: Any, batch: Any) -> float:
    """Add the gradient for these samples. Returns their mean squared error."""
    scratch = scratches[0]
    sums, active, slopes = scratch.sums, scratch.active, scratch.slopes
    squares = 0.0
    for index in batch:
        sample = samples[index]
        clear(sums)
        add_features(weights, sample.features, sample.count, sums)
        second = second_layer(weights, sample.stock, sums, active)
        odds = log_odds(weights, sample.stock, sample.moment, second)
        error = 1 / (1 + math.exp(-odds)) - sample.target
        squares += error * error / len(batch)
        error /= len(batch)

        start = output_start(sample.stock, sample.moment)
        second = add(second, load(weights, start))
        slope = gate(second, multiply(fill(error), load(weights, start + LANES)))
        increase(gradient, start, slope)
        increase(gradient, start + LANES, gate(second, multiply(fill(error), second)))
        gradient[start + 2 * LANES] += error

        start = (SECOND + sample.stock * LANES) * ROW
        for unit in range(ROW):
            increase(gradient, start + unit * LANES, multiply(repeat(active, unit), slope))
            slopes[unit] = total(multiply(load(weights, start + unit * LANES), slope))
        for unit in range(0, SUMS, LANES):
            pooled = unit if unit < ROW else TABLE_UNITS + (unit - TABLE_UNITS) % SUIT_UNITS
            store(sums, unit, gate(load(sums, unit), load(slopes, pooled)))
        for feature in range(sample.count):
            row, suit = unpack_feature(sample.features[feature])
            for unit in range(0, TABLE_UNITS, LANES):
                increase(gradient, row * ROW + unit, load(sums, unit))
            if suit != NO_SUIT:
                for unit in range(TABLE_UNITS, ROW, LANES):
                    increase(gradient, row * ROW + unit, load(sums, unit + suit * SUIT_UNITS))
    return squares
