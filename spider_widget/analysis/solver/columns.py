"""A column as one integer, so that the beam search makes and scores a move without touching cards.

From the low bits up, the word holds: the exposed card, the length of its run, the number of breaks
(cards that lie on a face-down card or out of rank), the column's disorder, a hash of what the run
covers, and the place in `history` of the word that the run covers. An empty column is 0.
"""

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import inline, int_of
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    DECK,
    SET_LENGTH,
    Integers,
    Layout,
    completes_set,
    continues_run,
    fits_on,
    too_few_to_deal,
)

Table = NDArray[np.int16]

MOST_MOVES = 400  # of one position: at most 5 * 12 * 5 into gaps, 90 onto cards, and the deal
MOST_BREAKS = 15
MOST_DISORDER = 2047
MOST_HISTORY = 1 << 27

_RUN_SHIFT = 6
_BREAKS_SHIFT = 10
_DISORDER_SHIFT = 14
_HASH_SHIFT = 25
_SLOT_SHIFT = 36
_CONTENTS = (1 << _SLOT_SHIFT) - 1


@inline
def sets_done(layout: Layout) -> int:
    missing = DECK - layout.stock.size
    for length in layout.lengths:
        missing -= length
    return missing // SET_LENGTH


@inline
def is_stuck(rows_left: int, sets: int) -> bool:
    return too_few_to_deal(rows_left, DECK - SET_LENGTH * sets - COLUMNS * rows_left)


@inline
def top_of(column: int) -> int:
    return column & 63


@inline
def run_of(column: int) -> int:
    return column >> _RUN_SHIFT & 15


@inline
def breaks_of(column: int) -> int:
    return column >> _BREAKS_SHIFT & MOST_BREAKS


@inline
def outline_of(column: int) -> int:
    """16 * breaks + run."""
    return column >> _RUN_SHIFT & 255


@inline
def disorder_of(column: int) -> int:
    return column >> _DISORDER_SHIFT & MOST_DISORDER


@inline
def contents_of(column: int) -> int:
    """Equal for columns with the same cards, and seldom otherwise."""
    return column & _CONTENTS


@inline
def slot_of(column: int) -> int:
    return column >> _SLOT_SHIFT & MOST_HISTORY - 1


@inline
def cover(column: int, top: int, count: int, hidden: int, slot: int, links: Table) -> int:
    """The column with a new run on it. The caller keeps the old word in `history[slot]`."""
    below, base = top_of(column), top + count - 1 & 63
    is_break = (column != 0) & ((hidden != 0) | (not fits_on(base, below)))
    breaks = min(breaks_of(column) + is_break, MOST_BREAKS)
    disorder = min(disorder_of(column) + int_of(links[hidden, below, base]), MOST_DISORDER)
    covered = contents_of(column) * 0x2545F4914F6CDD1D >> 53 & 2047
    return (
        top
        | count << _RUN_SHIFT
        | breaks << _BREAKS_SHIFT
        | disorder << _DISORDER_SHIFT
        | covered << _HASH_SHIFT
        | slot << _SLOT_SHIFT
    )


@inline
def take(column: int, count: int, history: Integers) -> int:
    """The column without its last `count` cards."""
    if count == run_of(column):
        return int_of(history[slot_of(column)])
    return column + count - (count << _RUN_SHIFT)


@inline
def put(
    column: int, top: int, count: int, slot: int, history: Integers, links: Table
) -> tuple[int, int]:
    """The column after a run has landed on it, and the number of sets that left."""
    if not continues_run(top + count - 1, top_of(column)):
        return cover(column, top, count, 0, slot, links), 0
    if completes_set(run_of(column) + count):
        return int_of(history[slot_of(column)]), 1
    return column - count + (count << _RUN_SHIFT), 0
