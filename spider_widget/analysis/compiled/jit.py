"""The decorators that mark compiled functions.

Compiled code here works in arrays that Python has allocated. It cannot allocate any itself, because
Numba's reference counting is switched off: it would cost more than most of these functions do.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from spider_widget.analysis.compiled.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python may call. It releases the GIL, and is cached on disk."""
    usual = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(cache_folder(function.__module__))
    try:
        compile_ = _numba.njit(nogil=True, cache=True, no_cfunc_wrapper=True, **_OPTIONS)
        return cast(Function, compile_(function))
    finally:
        _numba.config.CACHE_DIR = usual


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Called from Python, it is plain Python."""
    cast(Any, register_jitable)(forceinline=True, **_OPTIONS)(function)
    return function
