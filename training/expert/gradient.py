"""The gradient of the network's loss on some decisions.

The loss is the cross-entropy at the start of a decision and at the end of its plan. But a plan is
chosen by how its end differs from its rivals', so the errors in those differences weigh more.
"""

from typing import Any

from spider_widget.analysis.compiled.arrays import WIDTH
from spider_widget.analysis.compiled.jit import int_of, kernel
from spider_widget.analysis.compiled.native import (
    add,
    fill,
    gate,
    load,
    multiply,
    store,
    total,
)
from spider_widget.analysis.expert.network.inputs import NO_SUIT, describe_table, unpack_feature
from spider_widget.analysis.expert.network.model import (
    ROW,
    SECOND,
    SUIT_UNITS,
    SUMS,
    TABLE_UNITS,
    add_features,
    clear,
    log_odds,
    output_start,
    propagate,
)
from spider_widget.analysis.expert.search.lookahead import kernel_chance
from training.expert.samples import CHOSEN, RIVAL, unpack

_RIVALRY = 4.0


@kernel
def increase(floats: Any, start: int, vector: Any) -> None:
    store(floats, start, add(load(floats, start), vector))


@kernel
def _forward(scratch: Any, weights: Any, sample: Any) -> float:
    """The log-odds of a sample whose features are listed."""
    clear(scratch.sums)
    add_features(weights, scratch.features, scratch.count, scratch.sums)
    second = propagate(weights, sample.stock, scratch.sums, scratch.active)
    store(scratch.second, 0, second)
    return log_odds(weights, sample.stock, sample.moment, second)


@kernel
def _backward(scratch: Any, weights: Any, gradient: Any, sample: Any, error: float) -> None:
    sums, active, slopes = scratch.sums, scratch.active, scratch.slopes
    start = output_start(sample.stock, sample.moment)
    second = add(load(scratch.second, 0), load(weights, start))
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
    for feature in range(scratch.count):
        row, suit = unpack_feature(scratch.features[feature])
        for unit in range(0, TABLE_UNITS, WIDTH):
            increase(gradient, row * ROW + unit, load(sums, unit))
        if suit != NO_SUIT:
            for unit in range(TABLE_UNITS, ROW, WIDTH):
                increase(gradient, row * ROW + unit, load(sums, unit + suit * SUIT_UNITS))


@kernel
def _describe(scratch: Any, table: Any, sample: Any) -> None:
    unpack(sample, table)
    scratch.count = describe_table(table, scratch.features, int_of(-1))


@kernel
def add_gradient(
    scratches: Any, tables: Any, weights: Any, gradient: Any, decisions: Any, batch: Any
) -> float:
    """Add the gradient for these decisions. Returns the mean squared error at their ends."""
    squares = 0.0
    for index in batch:
        samples = decisions[index]
        count, usual = samples[0].samples, 0.0
        for place in range(count):
            scratch, sample = scratches[place], samples[place]
            _describe(scratch, tables[0], sample)
            scratch.error = kernel_chance(_forward(scratch, weights, sample)) - sample.target
            if place >= CHOSEN:
                usual += scratch.error / (count - CHOSEN)
                squares += scratch.error**2 / (count - CHOSEN)
        for place in range(count):
            error = scratches[place].error if place < RIVAL else 0.0
            if place >= CHOSEN:
                error += _RIVALRY * (scratches[place].error - usual)
            _backward(scratches[place], weights, gradient, samples[place], error / len(batch))
    return squares / len(batch)


@kernel
def ask_teachers(scratches: Any, tables: Any, teachers: Any, decisions: Any) -> None:
    """Make each target the chance that the mean of these networks' log-odds gives."""
    for samples in decisions:
        for place in range(samples[0].samples):
            _describe(scratches[0], tables[0], samples[place])
            odds = 0.0
            for weights in teachers:
                odds += _forward(scratches[0], weights, samples[place])
            samples[place].target = kernel_chance(odds / len(teachers))
