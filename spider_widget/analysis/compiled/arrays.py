"""The arrays that kernels work in: NumPy's, or plain ones in the browser, which has no NumPy.

So the Python around a kernel may use only what `plain_arrays` offers.
"""

from typing import TYPE_CHECKING, Any

from spider_widget.environment import IN_BROWSER

if TYPE_CHECKING or not IN_BROWSER:
    import numpy as np
    from numpy.typing import NDArray
else:
    from spider_widget.analysis.compiled import plain_arrays as np
    from spider_widget.analysis.compiled.plain_arrays import NDArray

__all__ = ["CACHE_LINE", "WIDTH", "NDArray", "allocate", "np"]

CACHE_LINE = 64
WIDTH = 32  # the floats in a vector, which compiled code adds and multiplies at once


def allocate(dtype: Any, count: int = 1) -> NDArray[Any]:
    """Zeros that start on a cache line. The system provides the pages only as they are used."""
    size = np.dtype(dtype).itemsize * count
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    aligned: NDArray[Any] = raw[start : start + size].view(dtype)
    return aligned
