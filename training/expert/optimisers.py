"""Two ways to turn a gradient into a step of about unit size."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Adam:
    """Divides by each entry's usual size. Entries that rarely have a gradient are damped."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.squares = np.zeros(shape, np.float32)
        self.steps = 0

    def direction(self, gradient: Floats) -> Floats:
        self.steps += 1
        self.squares += max(0.01, 1 / self.steps) * (gradient * gradient - self.squares)
        size = np.sqrt(self.squares)
        size += 0.1 * size.mean() + 1e-12
        return np.divide(gradient, size, out=size)


class Soap(Adam):
    """Adam along the principal axes of the gradient's rows and columns.

    Features that nearly always come together differ in just the ways that tell two plans apart, and
    plain Adam is very slow to learn those differences.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__(shape)
        self.moments = [np.zeros((size, size), np.float32) for size in shape]
        self.axes = [np.eye(size, dtype=np.float32) for size in shape]

    def direction(self, gradient: Floats) -> Floats:
        if self.steps < 40 or self.steps % 4 == 0:
            for moment, side in zip(self.moments, (gradient, gradient.T), strict=True):
                moment += 0.02 * (side @ side.T - moment)
        if self.steps in (0, 3, 10, 30, 80) or self.steps % 200 == 0:
            self.axes = [np.linalg.eigh(moment)[1] for moment in self.moments]
        left, right = self.axes
        return left @ super().direction(left.T @ gradient @ right) @ right.T
