"""The decorators that turn functions into compiled kernels.

Compiled code works in arrays that Python has allocated. It cannot allocate any itself, because
Numba's reference counting is switched off: it would cost more than most of these functions do.

Three idioms recur. Two are `copy` and `int_of`, below. The third is a mask that changes nothing, as
in `stage & 7`. It tells Numba that the index is not negative, which saves a test.
"""

from typing import TYPE_CHECKING, Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.environment import IN_BROWSER

__all__ = ["copy", "inline", "int_of", "kernel", "trailing_zeros"]

if TYPE_CHECKING or not IN_BROWSER:
    from spider_widget.analysis.compiled.native import inline, kernel, trailing_zeros
else:
    from spider_widget.analysis.compiled.webassembly import kernel

    trailing_zeros = None  # only kernels call it, and they are compiled already

    def inline(function):
        return function


@inline
def copy(source: Any, target: Any, count: int) -> None:
    """`target[:count] = source[:count]`, which Numba could not do without allocating."""
    for index in range(count):
        target[index] = source[index]


@inline
def int_of(value: int) -> int:
    """As a 64-bit integer. Numba compiles a function anew for each narrower type or constant."""
    return np.int64(value)  # type: ignore[return-value]
