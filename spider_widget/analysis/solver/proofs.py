"""Two direct proofs: trying every move, and showing that no gap can ever be made."""

from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    DEAL_CODE,
    SETS,
    Integers,
    Layout,
    can_deal,
    completes_set,
    continues_run,
    count_onto,
    pack_move,
    scramble,
)
from spider_widget.analysis.solver.columns import MOST_MOVES, is_stuck, run_of, sets_done, top_of
from spider_widget.engine.cards import KING, Card
from spider_widget.engine.position import Position

# Breadth-first search over every legal move. A win is the shortest, and a failure is a proof.
#
# Nothing here trusts a hash. Each distinct column is stored once, as its last run and the column
# that this covers, and positions are compared column by column.

SEARCHING, WON, LOST, FULL = range(4)
BYTES_PER_POSITION = 13 * 4 + 2 * 4 + 8
MOST_POSITIONS = 1 << 29

_PARENT, _MOVE, _SETS_AND_DEALS = range(COLUMNS, COLUMNS + 3)  # progress is 16 * sets + deals made
_ON_HIDDEN = 1 << 10
_COVERED_SHIFT = 11
_COUNTERS = np.dtype([(name, np.int64) for name in ("positions", "stored", "columns", "length")])

_Row = NDArray[np.int32]


class Tree(NamedTuple):
    counters: NDArray[Any]  # one record
    rows: _Row  # positions in the order found, from 1
    slots: _Row  # a hash table of row numbers
    columns: Integers  # a hash table, in which a column's place is its name; 0 is a gap
    line: Integers


def new_tree(capacity: int) -> Tree:
    capacity += 4 * MOST_MOVES
    return Tree(
        counters=np.zeros(1, _COUNTERS),
        rows=np.empty((capacity, _SETS_AND_DEALS + 1), np.int32),
        slots=np.zeros(2 * capacity, np.int32),
        columns=np.zeros(capacity, np.int64),
        line=np.empty(2000, np.int64),
    )


@kernel
def advance_tree(tree: Tree, layout: Layout, until: int) -> int:
    """Search until `until` positions have had all their moves tried."""
    state = tree.counters[0]
    if not state.stored:
        _lay_out(tree, layout)
    while state.positions < state.stored:
        number = state.positions + 1
        if tree.rows[number, _SETS_AND_DEALS] >> 4 == SETS:
            return WON if _record_line(tree, number) else FULL
        has_room = state.stored + MOST_MOVES < len(tree.rows)
        if not has_room or 5 * (state.columns + 2 * MOST_MOVES) > 4 * len(tree.columns):
            return FULL
        if state.positions >= until:
            return SEARCHING
        state.positions = number
        _expand(tree, layout, number)
    return LOST


@inline
def _spread(value: int, size: int) -> int:
    return (scramble(value) >> 32 & 0x7FFFFFFF) * size >> 31


@inline
def _name(tree: Tree, column: int) -> int:
    """The column's place in the table of columns, where it is added if it is new."""
    size = len(tree.columns) - 1
    place = _spread(column, size) + 1
    while tree.columns[place] != column:
        if tree.columns[place]:
            place = place + 1 if place < size else 1
        else:
            tree.columns[place] = column
            tree.counters[0].columns += 1
    return place


@inline
def _take(tree: Tree, name: int, count: int) -> int:
    column = tree.columns[name]
    if count == run_of(column):
        return int_of(column >> _COVERED_SHIFT)
    return _name(tree, column + count - (count << 6))


@inline
def _put(tree: Tree, row: _Row, place: int, top: int, count: int, on_hidden: int) -> None:
    column = tree.columns[row[place]]
    if on_hidden or not continues_run(top + count - 1, top_of(column)):
        column = int_of(row[place]) << _COVERED_SHIFT | on_hidden * _ON_HIDDEN | count << 6 | top
    elif completes_set(run_of(column) + count):
        row[place] = column >> _COVERED_SHIFT
        row[_SETS_AND_DEALS] += 16
        return
    else:
        column += (count << 6) - count
    row[place] = _name(tree, column)


@inline
def _lay_out(tree: Tree, layout: Layout) -> None:
    row = tree.rows[1]
    row[_PARENT], row[_SETS_AND_DEALS] = 0, 16 * sets_done(layout)
    for place in range(COLUMNS):
        row[place] = 0
        progress = row[_SETS_AND_DEALS]
        for depth in range(layout.lengths[place]):
            # A covered set counts as gone, and the card on it joins nothing that lies beneath.
            on_hidden = int_of(0 < depth <= layout.hidden[place] or row[_SETS_AND_DEALS] > progress)
            progress = row[_SETS_AND_DEALS]
            _put(tree, row, place, int_of(layout.cards[place, depth]), int_of(1), on_hidden)
    _keep_if_new(tree, len(layout.stock))


@inline
def _expand(tree: Tree, layout: Layout, number: int) -> None:
    row = tree.rows[number]
    deals = len(layout.stock)
    dealt = row[_SETS_AND_DEALS] & 15
    if is_stuck(deals - dealt, row[_SETS_AND_DEALS] >> 4):
        return
    state = tree.counters[0]
    gaps = 0
    for source in range(COLUMNS):
        column = tree.columns[row[source]]
        top, run = top_of(column), run_of(column)
        gaps += column == 0
        for target in range(COLUMNS):
            fewest, most = 1, run
            if row[target]:
                most = count_onto(top, run, top_of(tree.columns[row[target]])) * (source != target)
                fewest = max(most, 1)
            for count in range(fewest, most + 1):
                child = tree.rows[state.stored + 1]
                _begin_child(row, child, number, pack_move(source, target, count))
                child[source] = _take(tree, int_of(row[source]), count)
                _put(tree, child, target, top, count, int_of(0))
                _keep_if_new(tree, deals)
    if can_deal(deals - dealt, gaps):
        child = tree.rows[state.stored + 1]
        _begin_child(row, child, number, int_of(DEAL_CODE))
        child[_SETS_AND_DEALS] += 1
        for place in range(COLUMNS):
            _put(tree, child, place, int_of(layout.stock[dealt, place]), int_of(1), int_of(0))
        _keep_if_new(tree, deals)


@inline
def _begin_child(row: _Row, child: _Row, parent: int, move: int) -> None:
    copy(row, child, _SETS_AND_DEALS + 1)
    child[_PARENT], child[_MOVE] = parent, move


@inline
def _keep_if_new(tree: Tree, deals: int) -> None:
    state = tree.counters[0]
    row = tree.rows[state.stored + 1]
    ordered = row[_SETS_AND_DEALS] & 15 < deals  # the order of the columns matters only to a deal
    key = int_of(row[_SETS_AND_DEALS])
    for place in range(COLUMNS):
        key += scramble(row[place] + (place * ordered << 32))
    slot = _spread(key, len(tree.slots))
    while tree.slots[slot]:
        if _is_same(row, tree.rows[tree.slots[slot]], ordered):
            return
        slot = slot + 1 if slot + 1 < len(tree.slots) else 0
    state.stored += 1
    tree.slots[slot] = state.stored


@inline
def _is_same(one: _Row, other: _Row, ordered: bool) -> bool:
    if one[_SETS_AND_DEALS] != other[_SETS_AND_DEALS]:
        return False
    for place in range(COLUMNS):
        if one[place] != other[place]:
            if ordered:
                return False
            surplus = 0
            for anywhere in range(COLUMNS):
                surplus += int_of(one[anywhere] == one[place]) - (other[anywhere] == one[place])
            if surplus:
                return False
    return True


@inline
def _record_line(tree: Tree, number: int) -> bool:
    """Write the moves that lead to a row, last first. False if there is no room for them."""
    state = tree.counters[0]
    while tree.rows[number, _PARENT] and state.length < len(tree.line):
        tree.line[state.length] = tree.rows[number, _MOVE]
        state.length += 1
        number = int_of(tree.rows[number, _PARENT])
    return bool(tree.rows[number, _PARENT] == 0)


# A proof of loss for positions with far too many lines to try one by one.
#
# It plays out an easier game, in which a card vanishes as soon as any card one rank higher has ever
# been exposed. No choice matters there, and every card that a real line moves before its first gap
# vanishes too. So if no column empties in the easier game, none ever does in the real one.


def is_deadlocked(position: Position) -> bool:
    """True proves that no column can ever be emptied; False proves nothing."""
    piles = [list(column.cards) for column in position.columns]
    exposed: set[Card] = set()
    for row in ((), *position.stock):
        for pile, card in zip(piles, row, strict=False):
            pile.append(card)
        before = -1
        while before != (before := len(exposed) - sum(map(len, piles))):
            for pile, column in zip(piles, position.columns, strict=True):
                if not pile:
                    return False
                exposed.add(pile[-1])
                is_on_face_up = len(pile) > len(column.face_down) + 1
                is_in_run = is_on_face_up and continues_run(pile[-1], pile[-2])
                if is_in_run or _may_leave(pile[-1], exposed):
                    pile.pop()
    return True


def _may_leave(card: Card, exposed: set[Card]) -> bool:
    """Without a gap, a King leaves only in a finished set."""
    if card.rank == KING:
        return sum(other.suit == card.suit for other in exposed) == KING
    return any(other.rank == card.rank + 1 for other in exposed)
