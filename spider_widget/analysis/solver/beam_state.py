"""The memory of one pass of the beam search, and its queue of candidates in order of cost."""

from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import inline, int_of
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS, Integers, scramble
from spider_widget.analysis.solver.columns import MOST_HISTORY, Table, contents_of
from spider_widget.analysis.solver.dead_ends import FRAME, FRAMES, is_dead_end
from spider_widget.analysis.solver.scoring import CROWD, PERCENT

# A position is a row: ten column words, then these.
HASH, COST, TRAIL, MOVES, SETS_DONE, PATTERN = range(COLUMNS, COLUMNS + 6)
ROW = 16

LONGEST_LINE = 2000
BUCKETS = 1024
_CHILDREN = 64  # room for each position of the beam, on average
_HISTORY = 700
_SEEN = 64
_STEPS = 50
BYTES_PER_WIDTH = 8 * (2 * 2 * ROW + 4 * ROW + _HISTORY) + 12 * _CHILDREN + 13 * 2 * _SEEN + 8 * 32
WIDEST = MOST_HISTORY // _HISTORY - 100

_COUNTER_NAMES = (
    *("width", "ordered", "move_limit", "first_win_only", "wary"),  # what was asked for
    *("stage", "side", "size", "best_cost", "stalled", "closing", "level"),  # closing: filling gaps
    *("pooled", "pool_bar", "used", "positions", "line_length"),  # pool_bar: the cost to beat
    *("queued", "floor", "bucket", "last_bucket"),  # the queue
    "steps",  # that the test for dead ends may still take on this level
)
_COUNTERS = np.dtype([(name, np.int64) for name in _COUNTER_NAMES])


class Beam(NamedTuple):
    counters: NDArray[Any]  # one record
    rows: Integers  # [side, position, ROW]: this level and the next
    pool: Integers  # gap-free positions of this stage, from which the next one starts
    history: Integers  # covered column words, and trails: the trail before << 12 | move
    seen: NDArray[np.int32]
    crowds: Integers  # by pattern of breaks: level << 16 | positions chosen on that level
    made: NDArray[np.uint8]  # by pattern of breaks and column: the moves that have made it
    frames: Integers  # for the test for dead ends, and what it has found
    known: Integers
    heads: NDArray[np.int32]  # the first candidate of each cost; 0 for none
    following: NDArray[np.int32]
    candidates: Integers
    landing: Table  # [dealing now, column, exposed card], for the next row of the stock
    by_rank: Integers  # the columns that show each rank, as bits; rank 0 is a gap
    line: Integers


def new_beam(width: int) -> Beam:
    children = _CHILDREN * width + 1000
    counters = np.zeros(1, _COUNTERS)
    counters[0]["width"], counters[0]["move_limit"] = width, LONGEST_LINE
    return Beam(
        counters=counters,
        rows=np.empty((2, 2 * width + 1, ROW), np.int64),
        pool=np.empty((4 * width + 2, ROW), np.int64),
        history=np.empty(_HISTORY * width + 10_000, np.int64),
        seen=np.zeros(1 << (_SEEN * width).bit_length(), np.int32),
        crowds=np.zeros(1 << (16 * width).bit_length(), np.int64),
        made=np.zeros(1 << (_SEEN * width).bit_length(), np.uint8),
        frames=np.empty((FRAMES, FRAME), np.int64),
        known=np.zeros(1 << (_SEEN * width).bit_length(), np.int64),
        heads=np.zeros(BUCKETS, np.int32),
        following=np.empty(children, np.int32),
        candidates=np.empty(children, np.int64),
        landing=np.zeros((2, COLUMNS, CARD_CODES), np.int16),
        by_rank=np.zeros(32, np.int64),
        line=np.empty(LONGEST_LINE, np.int64),
    )


@inline
def room_for(beam: Beam, percent: int) -> int:
    """So much of the width, or less as the history fills up."""
    state = beam.counters[0]
    affordable = (len(beam.history) - state.used) // (60 * (state.stage + 1))
    return int_of(min(max(state.width * percent // PERCENT, 1), affordable))


@inline
def reset_queue(beam: Beam, floor: int) -> None:
    """Empty the queue. It will tell apart costs from `floor` to `floor + BUCKETS`."""
    state = beam.counters[0]
    for bucket in range(state.bucket, state.last_bucket + 1):
        beam.heads[bucket & BUCKETS - 1] = 0
    state.queued, state.floor, state.bucket, state.last_bucket = 0, floor, BUCKETS - 1, 0
    state.level += 1
    state.steps = _STEPS * state.width


@inline
def is_hopeless(beam: Beam, row: Integers) -> bool:
    """For a position with no stock."""
    state = beam.counters[0]
    is_dead, state.steps = is_dead_end(row, beam.history, beam.frames, beam.known, state.steps)
    return is_dead


@inline
def push(beam: Beam, cost: int, candidate: int) -> None:
    state = beam.counters[0]
    entry = state.queued + 1
    bucket = min(max(cost - state.floor, 0), BUCKETS - 1)
    state.queued = entry
    state.bucket = min(state.bucket, bucket)
    state.last_bucket = max(state.last_bucket, bucket)
    beam.candidates[np.uint64(entry)] = candidate
    beam.following[np.uint64(entry)] = beam.heads[bucket]
    beam.heads[bucket] = entry


@inline
def pop(beam: Beam) -> int:
    """The entry of the cheapest candidate, or 0 if none is left."""
    state = beam.counters[0]
    bucket = state.bucket
    while bucket < state.last_bucket and beam.heads[bucket & BUCKETS - 1] == 0:
        bucket += 1
    state.bucket = bucket
    entry = int_of(beam.heads[bucket])
    if entry:
        beam.heads[bucket] = beam.following[entry]
    return entry


@inline
def crowd_of(beam: Beam, pattern: int) -> int:
    """Count a position in, and say how many with its pattern came before it on this level.

    Without a charge for them the beam fills with reshufflings of one good position.
    """
    level = beam.counters[0].level << 16
    place = scramble(pattern) >> 32 & len(beam.crowds) - 1
    crowd = max(beam.crowds[place] - level, 0)
    beam.crowds[place] = level + min(crowd + 1, CROWD - 1)
    return int_of(crowd)


@inline
def times_made(beam: Beam, pattern: int, column: int) -> int:
    """Count a move in, and say how many have made this column before, with this pattern.

    Loose cards in different columns can be arranged in every combination. With a charge for columns
    that are not new, the beam tries each arrangement of a column before it tries the combinations.
    """
    place = scramble(scramble(pattern) + contents_of(column)) >> 32 & len(beam.made) - 1
    times = int_of(beam.made[place])
    beam.made[place] = min(times + 1, CROWD - 1)
    return times


@inline
def put_off(beam: Beam, entry: int, charge: int) -> bool:
    """Requeue the entry just popped, as `~candidate`, unless the charge makes no difference."""
    state = beam.counters[0]
    bucket = min(state.bucket + charge, BUCKETS - 1)
    if bucket == state.bucket:
        return False
    state.last_bucket = max(state.last_bucket, bucket)
    beam.candidates[entry] = ~beam.candidates[entry]
    beam.following[entry] = beam.heads[bucket]
    beam.heads[bucket] = entry
    return True
