"""The kernels on a computer: Numba compiles them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import register_jitable

from spider_widget.analysis.compiled.cache import cache_folder

__all__ = ["inline", "kernel", "trailing_zeros"]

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
