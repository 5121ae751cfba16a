"""Take the pointless moves out of a winning line.

A move is pointless if the line still wins without it, or if its cards are moved again later and
could have gone there at once. Each such change is tried by playing the rest of the line. Moves
that lead back to an earlier position are pointless too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.encoding import Layout
from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    DEAL_CODE,
    DECK,
    Cards,
    completes_set,
    continues_run,
    fits_on,
    pack_move,
    rank_of,
    unpack_move,
)
from spider_widget.analysis.solver.columns import Integers, int_of, scramble

# Twin cards must be told apart, so each card has a number from 1; 0 is the table itself.
# A board is one array: by card number, what it lies on, its column and whether it is face down;
# then by column, the number of the exposed card; then the number of the next card in the stock.
_UNDER, _PLACE, _HIDDEN, _TOP = (part * (DECK + 1) for part in range(4))
_NEXT_DEALT = _TOP + COLUMNS
_GONE = COLUMNS
_REFUSED, _NOT_NEEDED = -1, -2
# Above its 12 bits a move may name the card that it lifts, and above that the card that it covers.
_LIFTED_SHIFT, _COVERED_SHIFT = 12, 20
_BY_COLUMNS, _BY_LIFTED, _BY_BOTH = (1 << _LIFTED_SHIFT) - 1, (1 << _COVERED_SHIFT) - 1, -1
# Whether the move is redirected, or else left out; and how the later moves are read.
_CHANGES = ((0, _BY_LIFTED), (0, _BY_BOTH), (0, _BY_COLUMNS), (1, _BY_LIFTED), (1, _BY_BOTH))

_Board = NDArray[np.uint8]


class Workbench(NamedTuple):
    faces: Cards  # by card number
    boards: _Board  # the line so far, and the trial
    trial: Integers
    hashes: Integers  # of the position before each move


def new_workbench(length: int) -> Workbench:
    return Workbench(
        np.zeros(DECK + 2, np.uint8),
        np.zeros((2, _NEXT_DEALT + 1), np.uint8),
        np.empty(length, np.int64),
        np.empty(length, np.int64),
    )


@kernel
def tidy_line(bench: Workbench, layout: Layout, line: Integers) -> int:
    """Shorten the line in place, and return its new length."""
    length, before = len(line), -1
    while length != before:
        before = length
        length = _cut_loop(bench, layout, line[:length])
        if length == before:
            length = _cut_detours(bench, layout, line[:length])
    for step in range(length):
        line[step] &= _BY_COLUMNS
    return length


@inline
def _cut_loop(bench: Workbench, layout: Layout, line: Integers) -> int:
    """Cut out the first loop. If there is none, every move has come to name its cards."""
    board = bench.boards[0]
    _lay_out(bench.faces, board, layout)
    for step in range(len(line)):
        bench.hashes[step] = _hash_of(bench.faces, board)
        for earlier in range(step):
            if bench.hashes[earlier] == bench.hashes[step]:
                for later in range(step, len(line)):
                    line[later - step + earlier] = line[later]
                return len(line) - step + earlier
        line[step] = _play(bench.faces, board, line[step] & _BY_COLUMNS)
    return len(line)


@inline
def _cut_detours(bench: Workbench, layout: Layout, line: Integers) -> int:
    board = bench.boards[0]
    _lay_out(bench.faces, board, layout)
    step, length = 0, len(line)
    while step < length:
        kept = -1
        for redirect, reading in _CHANGES:
            if kept < 0 and line[step] != DEAL_CODE:
                kept = _try_change(bench, line[step:length], redirect, reading)
        if kept < 0:
            _play(bench.faces, board, line[step])
            step += 1
        else:
            for index in range(kept):
                line[step + index] = bench.trial[index]
            length = step + kept
    return length


@inline
def _hash_of(faces: Cards, board: _Board) -> int:
    value = int_of(board[_NEXT_DEALT])
    for place in range(COLUMNS):
        card = int_of(board[_TOP + place])
        while card:
            value = value * 1_000_003 + faces[card] + 64 * board[_HIDDEN + card]
            card = int_of(board[_UNDER + card])
        value = scramble(value + 1)
    return value


@inline
def _lay_out(faces: Cards, board: _Board, layout: Layout) -> None:
    number = 1
    for place in range(COLUMNS):
        board[_TOP + place] = 0
        for depth in range(layout.lengths[place]):
            faces[number] = layout.cards[place, depth]
            board[_UNDER + number], board[_PLACE + number] = board[_TOP + place], place
            board[_HIDDEN + number] = depth < layout.hidden[place]
            board[_TOP + place] = number
            number += 1
    board[_NEXT_DEALT] = number
    for row in range(len(layout.stock)):
        for place in range(COLUMNS):
            faces[number] = layout.stock[row, place]
            board[_PLACE + number], board[_HIDDEN + number] = _GONE, 0
            number += 1


@inline
def _try_change(bench: Workbench, line: Integers, redirect: int, reading: int) -> int:
    """The length of the changed line, now in `bench.trial`, if it is shorter and wins; else -1."""
    first = line[0] & _BY_LIFTED
    if redirect:
        again = 1
        while again < len(line) and (line[again] ^ first) & _BY_LIFTED > _BY_COLUMNS:
            again += 1
        if again == len(line):
            return -1
        first = line[again] & _BY_LIFTED
    current, board = bench.boards[0], bench.boards[1]
    for field in range(len(board)):
        board[field] = current[field]
    kept = 0
    for step in range(1 - redirect, len(line)):
        played = _play(bench.faces, board, line[step] & reading if step else first)
        if played == _REFUSED:
            return -1
        if played != _NOT_NEEDED:
            bench.trial[kept] = played
            kept += 1
    for place in range(COLUMNS):
        if board[_TOP + place]:
            return -1
    return kept if kept < len(line) else -1


@inline
def _play(faces: Cards, board: _Board, move: int) -> int:
    """Play a move, and return it as played. Cards that it names are found wherever they are."""
    if move == DEAL_CODE:
        for place in range(COLUMNS):
            if not board[_TOP + place]:
                return _REFUSED
        for place in range(COLUMNS):
            card = int_of(board[_NEXT_DEALT])
            board[_NEXT_DEALT] += 1
            board[_PLACE + card] = place
            _land(faces, board, card, card, place)
        return DEAL_CODE
    named, covered = (move & _BY_LIFTED) >> _LIFTED_SHIFT, move >> _COVERED_SHIFT
    source, target, wanted = unpack_move(move & _BY_COLUMNS)
    if covered and board[_PLACE + covered] != _GONE:
        target = int_of(board[_PLACE + covered])
    if named:
        source, wanted = int_of(board[_PLACE + named]), 0
        if source == target or (source == _GONE and named < board[_NEXT_DEALT]):
            return _NOT_NEEDED
    if source == _GONE or not board[_TOP + source]:
        return _REFUSED
    top = base = int_of(board[_TOP + source])
    count = 1
    while base != named and count != wanted:
        if not _is_joined(faces, board, base):
            return _REFUSED
        board[_PLACE + base] = target
        base, count = int_of(board[_UNDER + base]), count + 1
    covered = int_of(board[_TOP + target])
    if covered and not fits_on(faces[base], faces[covered]):
        return _REFUSED
    board[_PLACE + base] = target
    _expose(faces, board, source, int_of(board[_UNDER + base]))
    _land(faces, board, base, top, target)
    return covered << _COVERED_SHIFT | base << _LIFTED_SHIFT | pack_move(source, target, count)


@inline
def _is_joined(faces: Cards, board: _Board, card: int) -> bool:
    under = board[_UNDER + card]
    return continues_run(faces[card], faces[under]) and not board[_HIDDEN + under]


@inline
def _expose(faces: Cards, board: _Board, place: int, top: int) -> None:
    """End the column at this card, or lower if that finishes a set."""
    while True:
        board[_TOP + place], board[_HIDDEN + top] = top, 0
        card, run = top, 1
        while rank_of(faces[top]) == 1 and _is_joined(faces, board, card):
            card, run = int_of(board[_UNDER + card]), run + 1
        if not completes_set(run):
            return
        for _ in range(run):
            board[_PLACE + top] = _GONE
            top = int_of(board[_UNDER + top])


@inline
def _land(faces: Cards, board: _Board, base: int, top: int, place: int) -> None:
    board[_UNDER + base] = board[_TOP + place]
    _expose(faces, board, place, top)
