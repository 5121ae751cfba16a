"""A beam search with one stage for each row of the stock. It can find a win, but prove no loss.

The beam is the best few positions after some number of moves. A stage advances it a move at a time
until it stops improving, and then *closes*: it only fills gaps. Each position with no gap that the
stage has met goes into a *pool*, scored as if the next row had landed on it. The best of the pool
start the next stage.
"""

from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    DEAL_CODE,
    SETS,
    Cards,
    Integers,
    Layout,
    can_deal,
    rank_of,
)
from spider_widget.analysis.solver.beam_levels import (
    BUCKETS,
    COST,
    HASH,
    MOVES,
    PATTERN,
    ROW,
    SETS_DONE,
    TRAIL,
    Beam,
    choose_moves,
    column_cost,
    column_hash,
    crowd_of,
    is_hopeless,
    pop,
    push,
    put_off,
    queue_moves,
    reset_queue,
    room_for,
)
from spider_widget.analysis.solver.columns import (
    breaks_of,
    cover,
    disorder_of,
    outline_of,
    put,
    sets_done,
    top_of,
)
from spider_widget.analysis.solver.scoring import INTAKE, MOVE, PATIENCE, PERCENT, SET, Scoring

_NO_COST = 1 << 30


@kernel
def advance_beam(beam: Beam, scoring: Scoring, layout: Layout, until: int, limit: int) -> bool:
    """Search until `until` positions are done, never passing `limit`. True if there is more to do.

    The shortest win so far is in `beam.line`.
    """
    state = beam.counters[0]
    is_new_stage = state.used == 0
    if is_new_stage:
        _lay_out(beam, scoring, layout)
    while True:
        win = -1
        if is_new_stage:
            win = _begin_stage(beam, scoring, layout.stock)
        else:
            if state.positions + state.size > limit:
                return False
            if state.positions >= until:
                return True
            state.positions += state.size
            queue_moves(beam, scoring)
            win = choose_moves(beam, scoring)
        if win >= 0:
            _record_line(beam, win)
            if state.first_win_only:
                return False
        _note_best_cost(beam, scoring)
        if state.stage == 0:
            if state.closing or not state.size:
                return False
            is_new_stage = False
            continue
        _pool_gap_free(beam, scoring)
        is_new_stage = state.size == 0
        cards = layout.stock[len(layout.stock) - state.stage]
        if is_new_stage or state.pooled > 2 * state.width:
            _thin_pool(beam, scoring, cards)
        if is_new_stage:
            _deal(beam, scoring, cards)


@inline
def _lay_out(beam: Beam, scoring: Scoring, layout: Layout) -> None:
    """Make the starting position the only one in the beam."""
    state = beam.counters[0]
    row = beam.rows[0, 0]
    row[TRAIL], row[MOVES], row[SETS_DONE] = 0, 0, sets_done(layout)
    state.used = 1
    for place in range(COLUMNS):
        column = sets = 0
        for depth in range(layout.lengths[place]):
            card, slot = int_of(layout.cards[place, depth]), state.used
            # A covered set counts as gone, and the card on it joins nothing that lies beneath.
            on_hidden = int_of(0 < depth <= layout.hidden[place]) | sets
            beam.history[slot] = column
            if on_hidden:
                column, sets = cover(column, card, int_of(1), on_hidden, slot, scoring.links), 0
            else:
                column, sets = put(column, card, int_of(1), slot, beam.history, scoring.links)
            row[SETS_DONE] += sets
            state.used += 1
        row[place] = column
    state.stage, state.size = len(layout.stock), 1


@inline
def _begin_stage(beam: Beam, scoring: Scoring, stock: Cards) -> int:
    """Score the beam by this stage's weights. Returns the row of a win, or else -1."""
    state = beam.counters[0]
    stage = state.stage
    state.best_cost, state.stalled, state.closing = _NO_COST, 0, 0
    state.pooled, state.pool_bar = 0, _NO_COST
    for place in range(COLUMNS):
        dealt = can_move_on = 0
        if stage:
            dealt = int_of(stock[len(stock) - stage, place])
            for other in stock[len(stock) - stage]:
                can_move_on |= rank_of(int_of(other)) == rank_of(dealt) + 1
        for dealing in range(2):
            for top in range(CARD_CODES):
                cost = scoring.landing[stage, dealing, can_move_on, dealt, top]
                beam.landing[dealing, place, top] = cost
    win = -1
    for index in range(state.size):
        row = beam.rows[state.side, index]
        cost = row[SETS_DONE] * scoring.settings[stage, SET]
        cost += row[MOVES] * scoring.settings[stage, MOVE]
        position_hash = pattern = gaps = 0
        for place in range(COLUMNS):
            cost += column_cost(beam, scoring, stage, place, row[place])
            position_hash += column_hash(place, row[place], state.ordered)
            pattern += breaks_of(row[place]) << 4 * place
            gaps += row[place] == 0
        row[COST] = cost + scoring.gaps[stage, gaps]
        row[HASH], row[PATTERN] = position_hash, pattern
        if row[SETS_DONE] == SETS and win < 0:
            win = index
    return win


@inline
def _note_best_cost(beam: Beam, scoring: Scoring) -> None:
    """Count the levels since the best cost last fell. After too many, the stage starts closing."""
    state = beam.counters[0]
    state.stalled += 1
    if state.size and beam.rows[state.side, 0, COST] < state.best_cost:
        state.best_cost, state.stalled = beam.rows[state.side, 0, COST], 0
    doublings = 1
    while state.width >> doublings:
        doublings += 1
    if state.stalled * PERCENT > scoring.settings[state.stage, PATIENCE] * doublings:
        state.closing = 1


@inline
def _pool_gap_free(beam: Beam, scoring: Scoring) -> None:
    """Add to the pool each position of the beam from which the next row could be dealt."""
    state = beam.counters[0]
    stage = state.stage
    for index in range(state.size):
        row = beam.rows[state.side, index]
        cost = row[SETS_DONE] * scoring.settings[stage, SET]
        cost += row[MOVES] * scoring.settings[stage, MOVE]
        gaps = 0
        for place in range(COLUMNS):
            column = row[place]
            disorder = disorder_of(column) + (beam.landing[1, place, top_of(column)] & 255)
            cost += scoring.curve[stage, disorder] + scoring.outline[stage, outline_of(column)]
            gaps += column == 0
        if can_deal(stage, gaps) and cost < state.pool_bar:
            copy(row, beam.pool[state.pooled], ROW)
            beam.pool[state.pooled, COST] = cost
            state.pooled += 1


@inline
def _thin_pool(beam: Beam, scoring: Scoring, cards: Cards) -> None:
    """Keep as many of the pool as the next stage takes in, best first."""
    state = beam.counters[0]
    spare = beam.rows[1 - state.side]
    wanted = room_for(beam, scoring.settings[state.stage, INTAKE])
    cheapest = _NO_COST
    for index in range(state.pooled):
        cheapest = min(cheapest, beam.pool[index, COST])
    reset_queue(beam, cheapest)
    for index in range(state.pooled):
        push(beam, beam.pool[index, COST], index)
    size = 0
    while size < wanted:
        entry = pop(beam)
        if not entry:
            break
        index = beam.candidates[entry]
        crowd = 0 if index < 0 else crowd_of(beam, beam.pool[index, PATTERN])
        if not put_off(beam, entry, int_of(scoring.crowding[state.stage, crowd])):
            row = beam.pool[max(index, ~index)]
            if state.wary and state.stage == 1:
                _lay_row(beam, scoring, row, spare[size], cards)
                if is_hopeless(beam, spare[size]):
                    continue
            copy(row, spare[size], ROW)
            size += 1
    if size == wanted and state.bucket < BUCKETS - 1:
        state.pool_bar = cheapest + state.bucket
    for index in range(size):
        copy(spare[index], beam.pool[index], ROW)
    state.pooled = size


@inline
def _lay_row(beam: Beam, scoring: Scoring, before: Integers, row: Integers, cards: Cards) -> None:
    """Make `row` the position after a deal. It takes the next ten places of the history."""
    copy(before, row, ROW)
    for place in range(COLUMNS):
        card, slot = int_of(cards[place]), beam.counters[0].used + place
        beam.history[slot] = row[place]
        row[place], sets = put(row[place], card, int_of(1), slot, beam.history, scoring.links)
        row[SETS_DONE] += sets


@inline
def _deal(beam: Beam, scoring: Scoring, cards: Cards) -> None:
    state = beam.counters[0]
    history = beam.history
    for index in range(state.pooled):
        row = beam.rows[state.side, index]
        _lay_row(beam, scoring, beam.pool[index], row, cards)
        state.used += COLUMNS
        history[state.used] = row[TRAIL] << 12 | DEAL_CODE
        row[TRAIL] = state.used
        row[MOVES] += 1
        state.used += 1
    state.size = state.pooled
    state.stage -= 1


@inline
def _record_line(beam: Beam, index: int) -> None:
    state = beam.counters[0]
    row = beam.rows[state.side, index]
    if row[MOVES] < state.move_limit:
        state.move_limit = state.line_length = row[MOVES]
        trail = row[TRAIL]
        for number in range(row[MOVES] - 1, -1, -1):
            beam.line[number] = beam.history[trail] & 4095
            trail = beam.history[trail] >> 12
