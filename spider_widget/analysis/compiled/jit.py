"""The decorators that mark compiled functions.

Compiled code here works in arrays that Python has allocated. It cannot allocate any itself, because
Numba's reference counting is switched off: it would cost more than most of these functions do.
Three idioms recur: `copy` and `int_of`, below, and a mask that changes nothing, as in `stage & 7`,
which spares Numba its test for a negative index.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from spider_widget.analysis.compiled.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python may call. It releases the GIL, and is cached on disk."""
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder(function.__module__))
    try:
        compile_ = numba.njit(nogil=True, cache=True, no_cfunc_wrapper=True, **_OPTIONS)
        return cast(Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = usual


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Called from Python, it is plain Python."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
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
