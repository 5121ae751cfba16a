"""One level of the beam search: score every move of every position, and keep the best."""

from spider_widget.analysis.compiled.jit import copy, inline, int_of, trailing_zeros
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    SETS,
    Integers,
    pack_move,
    rank_of,
    scramble,
    unpack_move,
)
from spider_widget.analysis.solver.beam_state import (
    COST,
    HASH,
    MOVES,
    PATTERN,
    ROW,
    SETS_DONE,
    TRAIL,
    Beam,
    crowd_of,
    is_hopeless,
    pop,
    push,
    put_off,
    reset_queue,
    room_for,
    times_made,
)
from spider_widget.analysis.solver.columns import (
    MOST_MOVES,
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
from spider_widget.analysis.solver.scoring import MOVE, SET, SHARE, Scoring

# A candidate is its cost, made positive; the row of its parent; and its move, in the low 12 bits.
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
            # The cost tells apart orders of the columns on which the next row lands differently.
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
