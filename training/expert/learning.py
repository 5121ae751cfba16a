"""A network that is being trained."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.arrays import WIDTH, allocate
from spider_widget.analysis.expert.network.model import ROW, ROWS
from spider_widget.analysis.expert.search.workspace import TABLE
from training.expert import sharing
from training.expert.gradient import add_gradient
from training.expert.optimisers import Adam, Floats, Soap
from training.expert.samples import MOST_SAMPLES, SCRATCH
from training.expert.sharing import (
    CHANNEL_UNITS,
    CHANNELS,
    FIRST_LAYER,
    IN_CHANNEL,
    NEAR,
    OUTPUTS,
    OWN,
    PARAMETER_ROWS,
    SECOND_LAYER,
)

_DECAY = 1.0
_WARM_UP_STEPS = 20
_TINY = 1e-14  # keeps the averages of unused rows from becoming slow subnormal numbers


class Group:
    """Parameters that one optimiser moves. `pace` scales the learning rate."""

    def __init__(self, values: Any, optimiser: type[Adam], pace: Any, decay: float) -> None:
        self.values: Floats = values.astype(np.float32)
        self.optimiser = optimiser(values.shape)
        self.pace = np.asarray(pace, np.float32)
        self.decay = decay

    def step(self, gradient: Floats, rate: float) -> None:
        rate *= min(1, (self.optimiser.steps + 1) / _WARM_UP_STEPS)
        direction = self.optimiser.direction(gradient)
        direction *= rate * self.pace
        self.values -= direction
        self.values *= 1 - rate * self.decay


class Learner:
    """The more particular a parameter is, the more slowly it moves: it has less to learn from."""

    def __init__(self, random: np.random.Generator) -> None:
        free = ~IN_CHANNEL
        first = random.normal(0, 0.01, (FIRST_LAYER.stop - ROWS, ROW)) * free
        stencil = random.normal(0, 0.06, (len(NEAR), CHANNELS)) * NEAR[:, None]
        second = random.normal(0, 0.05, (ROW, WIDTH)) * free[:, None]
        outputs = np.zeros((OUTPUTS.stop - OUTPUTS.start, ROW))
        outputs[1, WIDTH : 2 * WIDTH] = random.normal(0, 0.15, WIDTH)  # the row that all share
        self.own = Group(np.zeros((ROWS, ROW)), Adam, 0.1, _DECAY)
        self.first = Group(first, Soap, np.where(free, 1, 0.4), _DECAY)
        self.stencil = Group(stencil, Soap, 2, _DECAY / 4)
        self.second = Group(second, Soap, np.where(free, 1, 0.4)[:, None], _DECAY / 4)
        self.pooling = Group(random.normal(0, 0.03, (CHANNELS, WIDTH)), Soap, 1, 0)
        self.outputs = Group(outputs, Adam, 1, 0)
        self.weights: Floats = allocate(np.float32, ROWS * ROW)
        self._spaces = allocate(SCRATCH, MOST_SAMPLES), allocate(TABLE)
        self._assemble()

    def learn(self, decisions: Any, batch: NDArray[np.int64], rate: float) -> float:
        """One step on these decisions. Returns their mean squared error."""
        gradient = np.full_like(self.weights, _TINY)
        error: float = add_gradient(*self._spaces, self.weights, gradient, decisions, batch)
        slopes = np.zeros((PARAMETER_ROWS, ROW), np.float32)
        sharing.spread_to_parts(gradient, slopes)
        stencil = np.zeros_like(self.stencil.values)
        sharing.spread_to_stencil(slopes[FIRST_LAYER], stencil)
        second = slopes[SECOND_LAYER].reshape(ROW, WIDTH)
        self.own.step(slopes[OWN], rate)
        self.first.step(slopes[FIRST_LAYER], rate)
        self.stencil.step(stencil, rate)
        self.second.step(second, rate)
        self.pooling.step(second[CHANNEL_UNITS].sum(axis=1), rate)
        self.outputs.step(slopes[OUTPUTS], rate)
        self._assemble()
        return error

    def _assemble(self) -> None:
        second = self.second.values.copy()
        second[CHANNEL_UNITS] += self.pooling.values[:, None]
        parameters = np.concatenate(
            [self.own.values, self.first.values, second.reshape(WIDTH, ROW), self.outputs.values]
        )
        sharing.add_stencil(self.stencil.values, parameters[FIRST_LAYER])
        sharing.sum_parts(parameters, self.weights)
