"""The records that training works in: a sample of the replay buffer, and scratch space."""

from typing import Any

import numpy as np

from spider_widget.analysis.compiled.arrays import WIDTH
from spider_widget.analysis.compiled.jit import copy, kernel
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS, DECK
from spider_widget.analysis.expert.network.inputs import MAX_FEATURES
from spider_widget.analysis.expert.network.model import ROW, SUMS
from spider_widget.analysis.expert.search.workspace import record

# A decision is a row of samples: where it began, where its plan ended, and where rivals ended.
START, CHOSEN, RIVAL = range(3)
MOST_SAMPLES = 8

# A table, packed.
SAMPLE = record(
    cards=(np.int8, (DECK,)),
    length=(np.int8, (COLUMNS,)),
    hidden=(np.int8, (COLUMNS,)),
    unseen=(np.int8, (CARD_CODES,)),
    done=np.int32,
    stock=np.int8,
    suits=np.int8,
    moment=np.int8,
    samples=np.int8,  # of a decision's start: how many the decision has
    value=np.float32,  # of a plan's end: the chance that the player gave itself
    luck=np.float32,  # of a plan's end: what the cards that then showed added to it
    target=np.float32,
)

# What the network worked out for one sample.
SCRATCH = record(
    sums=(np.float32, (SUMS,)),
    active=(np.float32, (ROW,)),
    slopes=(np.float32, (ROW,)),
    second=(np.float32, (WIDTH,)),
    features=(np.int16, (MAX_FEATURES,)),
    count=np.int64,  # of the features
    error=np.float64,
)


@kernel
def pack(table: Any, sample: Any) -> None:
    start = 0
    for column in range(COLUMNS):
        sample.length[column], sample.hidden[column] = table.length[column], table.hidden[column]
        copy(table.cards[column], sample.cards[start:], table.length[column])
        start += table.length[column]
    copy(table.unseen, sample.unseen, CARD_CODES)
    sample.done, sample.stock, sample.suits = table.done, table.stock, table.suits


@kernel
def unpack(sample: Any, table: Any) -> None:
    start = 0
    for column in range(COLUMNS):
        table.length[column], table.hidden[column] = sample.length[column], sample.hidden[column]
        copy(sample.cards[start:], table.cards[column], table.length[column])
        start += table.length[column]
    copy(sample.unseen, table.unseen, CARD_CODES)
    table.done, table.stock, table.suits = sample.done, sample.stock, sample.suits
