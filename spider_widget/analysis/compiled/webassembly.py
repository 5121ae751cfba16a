"""The kernels in the browser: calls into the module that `python -m wasm` has built from them."""

import ctypes
import json
import os
import struct
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from spider_widget.analysis.compiled.plain_arrays import NDArray
from spider_widget.engine.errors import UnavailableError
from spider_widget.environment import NEEDS_PYODIDE

BUILT = Path(__file__).with_name("built")
MODULE, CONTENTS = BUILT / "kernels.wasm", BUILT / "kernels.json"


def on_disk(path: Path) -> Path:
    """Where a data file of the package is. The offline page has them apart from the code."""
    folder = os.environ.get("SPIDER_WIDGET_DATA")
    return Path(folder, path.name) if folder else path


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """An entry takes eight bytes for its result, and then eight for each of Numba's arguments."""

    def call(*arguments: Any) -> Any:
        entry, takes, gives = _entry(function.__name__)
        words = struct.pack(f"<8x{takes}", *_words(arguments))
        buffer = ctypes.create_string_buffer(words)
        if entry(buffer):
            raise AssertionError(f"the kernel {function.__name__} failed")
        return struct.unpack_from(f"<{gives}", buffer)[0] if gives else None

    return call


@cache
def _entry(name: str) -> tuple[Any, str, str]:
    takes, gives = json.loads(on_disk(CONTENTS).read_bytes())["kernels"][name]
    try:
        module = ctypes.CDLL(str(on_disk(MODULE)))
    except OSError as error:
        if "memory" in str(error).lower():
            raise MemoryError from error
        raise UnavailableError(NEEDS_PYODIDE) from error
    return module[f"spider_{name}"], takes, gives


def _words(arguments: Iterable[Any]) -> Iterator[int | float]:
    for argument in arguments:
        if isinstance(argument, tuple):
            yield from _words(argument)
        elif not isinstance(argument, NDArray):
            yield argument
        elif argument.shape:
            owners = 0, 0  # for counting references, which kernels do not do
            yield from (*owners, argument.size, argument.dtype.itemsize, argument.ctypes.data)
            yield from argument.shape + argument.strides
        else:
            yield argument.ctypes.data
