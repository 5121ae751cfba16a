"""The beam search's memory, and how it gets from one level to the next."""

from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import copy, inline, int_of, trailing_zeros
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    SETS,
    Integers,
    pack_move,
    rank_of,
    scramble,
    unpack_move,
)
from spider_widget.analysis.solver.beam_dead_ends import FRAME, FRAMES, is_dead_end
from spider_widget.analysis.solver.columns import (
    MOST_HISTORY,
    MOST_MOVES,
    Table,
    breaks_of,
    contents_of,
    disorder_of,
    is_stuck,
    outline_of,
    put,
    run_of,
    slot_of,
    take,
    top_of,
)
from spider_widget.analysis.solver.scoring import CROWD, MOVE, PERCENT, SET, SHARE, Scoring

# The memory of one pass of the beam search, and its queue of candidates in order of cost.

# A position is a row of ten column words, followed by its hash, its cost, the place in `history` of
# the moves that led to it, the number of those moves, its finished sets, and its *pattern*: each
# column's number of breaks, four bits to a column.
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
    """How many positions to keep: this percentage of the width, or fewer as `history` fills up."""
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
    """Count this position, and return how many with its pattern were chosen before it on this
    level.

    The beam charges for each of those. Otherwise it would fill up with reshufflings of one good
    position.
    """
    level = beam.counters[0].level << 16
    place = scramble(pattern) >> 32 & len(beam.crowds) - 1
    crowd = max(beam.crowds[place] - level, 0)
    beam.crowds[place] = level + min(crowd + 1, CROWD - 1)
    return int_of(crowd)


@inline
def times_made(beam: Beam, pattern: int, column: int) -> int:
    """Count this move, and return how many earlier moves made the same column with this pattern.

    Loose cards in different columns can be arranged in every combination. The beam charges for a
    column that it has made before, so that it tries each arrangement of one column before it tries
    the combinations.
    """
    place = scramble(scramble(pattern) + contents_of(column)) >> 32 & len(beam.made) - 1
    times = int_of(beam.made[place])
    beam.made[place] = min(times + 1, CROWD - 1)
    return times


@inline
def put_off(beam: Beam, entry: int, charge: int) -> bool:
    """Queue the candidate just popped again at a higher cost. False if the charge is too small.

    It is stored as `~candidate`, which shows that it has been charged already.
    """
    state = beam.counters[0]
    bucket = min(state.bucket + charge, BUCKETS - 1)
    if bucket == state.bucket:
        return False
    state.last_bucket = max(state.last_bucket, bucket)
    beam.candidates[entry] = ~beam.candidates[entry]
    beam.following[entry] = beam.heads[bucket]
    beam.heads[bucket] = entry
    return True


# One level of the beam search: score every move of every position, and keep the best.

# A candidate move is one integer. From the top down it holds its cost plus a bias that makes that
# positive, the row of its parent, and the move in 12 bits.
_COST_BIAS = 1 << 20
_COST_SHIFT = 40
_BIGGEST_GAIN = 300


@inline
def column_cost(beam: Beam, scoring: Scoring, stage: int, place: int, column: int) -> int:
    disorder = disorder_of(column) + (beam.landing[0, place & 15, top_of(column)] & 255)
    stage &= 7
    return int_of(scoring.curve[stage, disorder] + scoring.outline[stage, outline_of(column)])


@inline
def column_hash(place: int, column: int, ordered: int) -> int:
    """Unless `ordered`, positions that differ only in the order of their columns count as one."""
    return scramble(contents_of(column) + (place * ordered << 40))


@inline
def queue_moves(beam: Beam, scoring: Scoring) -> None:
    state = beam.counters[0]
    rows = beam.rows[state.side]
    reset_queue(beam, rows[0, COST] - _BIGGEST_GAIN)
    for index in range(state.size):
        if state.queued + MOST_MOVES >= len(beam.candidates):
            break
        if rows[index, MOVES] + 1 + state.stage < state.move_limit:
            _queue_moves_of(beam, scoring, rows[index], index)


@inline
def _queue_moves_of(beam: Beam, scoring: Scoring, row: Integers, index: int) -> None:
    state = beam.counters[0]
    stage, closing, by_rank = state.stage, state.closing, beam.by_rank
    for rank in range(16):
        by_rank[rank] = 0
    gaps = shown = 0
    for place in range(COLUMNS):
        rank = rank_of(row[place])
        by_rank[rank] |= 1 << place
        shown |= 1 << rank
        gaps += rank == 0
    if closing:
        shown = 0
    # With no deal to come, one gap is as good as another.
    gap_places = by_rank[0] if stage else by_rank[0] & -by_rank[0]
    # Splitting a run seldom helps, except to allow a deal or when there is little else to try.
    may_split_into_gap = closing | (gaps == 1) | (2 * state.size < state.width)
    set_cost = scoring.settings[stage, SET]
    start_cost = row[COST] + scoring.settings[stage, MOVE] - scoring.gaps[stage, gaps]
    for source in range(COLUMNS):
        column = row[source]
        top, run = top_of(column), run_of(column)
        counts = shown >> rank_of(top)
        if gaps:
            counts |= -1 if may_split_into_gap else 1 << run
        counts &= (2 << run) - 2
        while counts:
            count = trailing_zeros(counts)
            counts &= counts - 1
            left = take(column, count, beam.history)
            targets = 0 if closing else by_rank[rank_of(top) + count]
            if (count == run or may_split_into_gap) and (left or (stage and not closing)):
                targets |= gap_places
            lifted_cost = (
                start_cost
                + column_cost(beam, scoring, stage, source, left)
                - column_cost(beam, scoring, stage, source, column)
            )
            while targets:
                target = trailing_zeros(targets)
                targets &= targets - 1
                before = row[target]
                after, sets = put(before, top, count, 0, beam.history, scoring.links)
                if sets and is_stuck(stage, row[SETS_DONE] + 1):
                    continue
                cost = (
                    lifted_cost
                    + column_cost(beam, scoring, stage, target, after)
                    - column_cost(beam, scoring, stage, target, before)
                    + scoring.gaps[stage, gaps + (left == 0) + (after == 0) - (before == 0)]
                    + sets * set_cost
                )
                move = pack_move(source, target, count)
                push(beam, cost, cost + _COST_BIAS << _COST_SHIFT | index << 12 | move)


@inline
def choose_moves(beam: Beam, scoring: Scoring) -> int:
    """Make the cheapest moves that lead somewhere new. Returns the row of a win, or else -1."""
    state = beam.counters[0]
    parents, children = beam.rows[state.side], beam.rows[1 - state.side]
    wanted = room_for(beam, scoring.settings[state.stage, SHARE])
    move_cost, ordered, history = scoring.settings[state.stage, MOVE], state.ordered, beam.history
    salt = 2 * state.stage + state.closing << 32
    size, win = 0, -1
    while size < wanted:
        entry = pop(beam)
        if not entry:
            break
        candidate = beam.candidates[entry]
        is_fresh = candidate >= 0
        candidate = max(candidate, ~candidate)
        cost, move = (candidate >> _COST_SHIFT) - _COST_BIAS, candidate & 4095
        parent = parents[(candidate & (1 << _COST_SHIFT) - 1) >> 12]
        source, target, count = unpack_move(move)
        lifted, before, used = parent[source], parent[target], state.used
        left = take(lifted, count, history)
        after, sets = put(before, top_of(lifted), count, used + 1, history, scoring.links)
        position_hash = (
            parent[HASH]
            + column_hash(source, left, ordered)
            - column_hash(source, lifted, ordered)
            + column_hash(target, after, ordered)
            - column_hash(target, before, ordered)
        )
        pattern = (
            parent[PATTERN]
            + (breaks_of(left) - breaks_of(lifted) << 4 * source)
            + (breaks_of(after) - breaks_of(before) << 4 * target)
        )
        moves = parent[MOVES] + 1
        if is_fresh:
            # The hash ignores the order of the columns. The cost is added, because it differs
            # between orders on which the next row lands differently.
            key = scramble(position_hash + salt + cost - moves * move_cost)
            place, check = key >> 36 & len(beam.seen) - 1, key >> 5 & 0x7FFFFFFF
            if beam.seen[place] == check:
                continue
            beam.seen[place] = check
            charge = int_of(scoring.crowding[state.stage, crowd_of(beam, pattern)])
            if scoring.staleness[state.stage, 1]:
                staged = pattern + (salt << 16)
                times = min(times_made(beam, staged, left), times_made(beam, staged, after))
                charge += scoring.staleness[state.stage, times]
            if put_off(beam, entry, charge):
                continue
        child = children[size]
        copy(parent, child, ROW)
        child[source], child[target] = left, after
        child[HASH], child[COST], child[PATTERN] = position_hash, cost, pattern
        child[TRAIL], child[MOVES] = used, moves
        child[SETS_DONE] += sets
        history[used], history[used + 1] = parent[TRAIL] << 12 | move, before
        is_final = state.stage == 0 and pattern != parent[PATTERN]
        if state.wary and is_final and is_hopeless(beam, child):
            continue
        state.used = used + 1 + (slot_of(after) == used + 1)
        if child[SETS_DONE] == SETS and (win < 0 or moves < children[win, MOVES]):
            win = size
        size += 1
    state.side, state.size = 1 - state.side, size
    return win
