"""The records that training works in: a sample of the replay buffer, and scratch space."""

import numpy as np

from spider_widget.analysis.expert.network.features import MAX_FEATURES
from spider_widget.analysis.expert.network.layers import ROW, SUMS
from spider_widget.analysis.expert.search.workspace import record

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
