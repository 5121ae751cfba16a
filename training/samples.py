"""The replay buffer, and the decorator for training kernels."""

from typing import Any, cast

import numba
import numpy as np

from spider_widget.analysis.compiled.jit import Function
from spider_widget.analysis.expert.features import MAX_FEATURES
from spider_widget.analysis.expert.memory import record
from spider_widget.analysis.expert.network import ROW, SUMS

_numba: Any = numba


def compiled(function: Function) -> Function:
    """Not cached: the cache would miss changes to the package's kernels, which these take in."""
    return cast(Function, _numba.njit(_nrt=False, error_model="numpy")(function))


SAMPLE = record(
    count=np.int16,
    stock=np.int8,
    moment=np.int8,
    target=np.float32,
    features=(np.int16, (MAX_FEATURES,)),
)

MAX_DECISIONS = 64

SCRATCH = record(
    base=(np.float32, (SUMS,)),
    sums=(np.float32, (SUMS,)),
    active=(np.float32, (ROW,)),
    slopes=(np.float32, (ROW,)),
    features=(np.int16, (MAX_FEATURES,)),
    value=(np.float64, (MAX_DECISIONS,)),
    luck=(np.float64, (MAX_DECISIONS,)),
    written=np.int64,
)
