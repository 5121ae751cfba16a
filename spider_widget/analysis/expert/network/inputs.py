"""What the network is told about a table.

A feature is a row of the weights and a suit. No row names a suit or a column, so the network values
a table the same however its suits are renamed or its columns are ordered.
"""

import math
from itertools import accumulate
from typing import Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    KING,
    SETS,
    continues_run,
    fits_on,
    rank_of,
    suit_of,
)

NO_SUIT = 4
MAX_FEATURES = 320
STOCK_SIZES = 6

# How deeply a run is buried: by [breaks in rank above it, changes of suit alone above it].
COVER = np.array([[0, 1, 2, 3], [4, 5, 6, 6], [7, 8, 8, 9], [10, 10, 11, 11], [12, 12, 12, 12]])
COVERS = 13
# What a run lies on. In a column with face-down cards, 2 is added to the first two values.
ON_NEXT_RANK, ON_OTHER_RANK, ON_FLOOR, ON_LAST_HIDDEN, ON_HIDDEN = 0, 1, 4, 5, 6

# Each family of features is a block of rows with these dimensions.
FAMILIES = {
    "head": (KING, COVERS, 7),  # a run's highest card: rank, cover, what it lies on
    "foot": (KING, COVERS, 2),  # its lowest card: rank, cover, whether a King is above
    "column": (6, 6, 5, 3),  # face-down cards, breaks, changes of suit, where a King is
    "bare": (6,),  # a column with nothing face up: face-down cards
    "stage": (STOCK_SIZES, SETS + 1),  # deals left, sets done
    "unseen": (KING, 9),  # rank, copies not yet seen
    "absent": (KING,),  # a rank that a suit does not have on the table
    "suit": (STOCK_SIZES, KING + 1, 3),  # deals left, absent ranks, sets that it has left
}
_STARTS = accumulate(map(math.prod, FAMILIES.values()), initial=0)
HEAD, FOOT, COLUMN, BARE, STAGE, UNSEEN, ABSENT, SUIT, FEATURE_ROWS = _STARTS


@inline
def pack_feature(row: int, suit: int) -> int:
    return row << 3 | suit


@inline
def unpack_feature(feature: int) -> tuple[int, int]:
    return feature >> 3, feature & 7


@inline
def describe_column(cards: Any, length: int, hidden: int, features: Any, count: int) -> int:
    """Append the features of these face-up cards on `hidden` others. Returns the new count."""
    hidden = min(hidden, 5)
    if length == 0:
        features[count] = pack_feature(BARE + hidden, NO_SUIT)
        return count + 1
    breaks = changes = king = 0
    foot = length - 1
    while foot >= 0:
        head = foot
        while head > 0 and continues_run(cards[head], cards[head - 1]):
            head -= 1
        cover = COVER[min(breaks, 4), min(changes, 3)]
        if head == 0:
            base = ON_FLOOR + min(hidden, 2)
        elif fits_on(cards[head], cards[head - 1]):
            base = ON_NEXT_RANK + 2 * min(hidden, 1)
            changes += 1
        else:
            base = ON_OTHER_RANK + 2 * min(hidden, 1)
            breaks += 1
        suit = suit_of(cards[head])
        head_row = HEAD + ((rank_of(cards[head]) - 1) * COVERS + cover) * 7 + base
        foot_row = FOOT + ((rank_of(cards[foot]) - 1) * COVERS + cover) * 2 + min(king, 1)
        features[count] = pack_feature(head_row, suit)
        features[count + 1] = pack_feature(foot_row, suit)
        count += 2
        if rank_of(cards[head]) == KING:
            king = max(king, 1 if head == 0 else 2)
        foot = head - 1
    row = COLUMN + ((hidden * 6 + min(breaks, 5)) * 5 + min(changes, 4)) * 3 + king
    features[count] = pack_feature(row, NO_SUIT)
    return count + 1


@inline
def describe_deck(table: Any, done: int, features: Any, count: int) -> int:
    """Append the features that no column holds. `done` stands in for the table's own."""
    copies = SETS // table.suits
    sets = 0
    for suit in range(table.suits):
        left = copies - (done >> 4 * suit & 15)
        sets += copies - left
        absent = 0
        for rank in range(KING if left else 0):
            if table.unseen[16 * suit + rank + 1] >= left:
                features[count] = pack_feature(ABSENT + rank, suit)
                count += 1
                absent += 1
        row = SUIT + (table.stock * (KING + 1) + absent) * 3 + min(left, 2)
        features[count] = pack_feature(row, suit)
        count += 1
    for rank in range(KING):
        unseen = 0
        for suit in range(table.suits):
            unseen += table.unseen[16 * suit + rank + 1]
        features[count + rank] = pack_feature(UNSEEN + rank * 9 + unseen, NO_SUIT)
    features[count + KING] = pack_feature(STAGE + table.stock * (SETS + 1) + sets, NO_SUIT)
    return count + KING + 1


@kernel
def describe_table(table: Any, features: Any, without: int) -> int:
    """List all features, but for those of the column `without`. Returns their count."""
    count = describe_deck(table, table.done, features, 0)
    for column in range(COLUMNS):
        if column != without:
            cards, length = table.cards[column], table.length[column]
            count = describe_column(cards, length, table.hidden[column], features, count)
    return count
