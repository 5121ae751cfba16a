"""Take the detours out of a line, so that fewer moves end in the same columns, in any order.

A move is a detour if the line ends the same without it, or if its cards are moved again later and
could have gone there at once. Each such change is tried by playing the rest of the line. Moves
that lead back to an earlier position go too. No move may follow one that shows an unknown card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    DEAL_CODE,
    DECK,
    Cards,
    Integers,
    Layout,
    can_deal,
    completes_set,
    continues_run,
    fits_on,
    pack_move,
    rank_of,
    scramble,
    unpack_move,
)

# Equal cards must be told apart, so each card has a number from 1, and 0 is the bare table. A board
# is one array with these parts, in order. By card number: what the card lies on, its column, and
# whether it is face down. By column: the number of the exposed card. Then the number of the next
# card in the stock, and whether an unknown card has been turned.
_UNDER, _PLACE, _HIDDEN, _TOP = (part * (DECK + 1) for part in range(4))
_NEXT_DEALT, _TURNED_UNKNOWN = _TOP + COLUMNS, _TOP + COLUMNS + 1
_GONE = COLUMNS
_REFUSED, _NOT_NEEDED = -1, -2
# A move's low 12 bits name its columns and its count. The higher bits may also name the card that
# it lifts, the card that it covers, and whether it fills a gap. When the move is played again in a
# changed line, one of the masks below chooses which of these still have to match.
_LIFTED_SHIFT, _COVERED_SHIFT, _INTO_GAP = 12, 20, 1 << 28
_BY_COLUMNS, _BY_LIFTED = (1 << _LIFTED_SHIFT) - 1, (1 << _COVERED_SHIFT) - 1
_BY_BOTH, _BY_ALL = _INTO_GAP - 1, -1
# A change to a line is a pair of masks. If the first is 0, a move is left out. Otherwise the next
# move of the same cards takes its place, matched by that mask. The second mask is for replaying the
# rest of the line.
_LEAVE_OUT = [(0, _BY_LIFTED), (0, _BY_BOTH), (0, _BY_COLUMNS)]
_FOR_LINES = np.array([*_LEAVE_OUT, (_BY_LIFTED, _BY_LIFTED), (_BY_LIFTED, _BY_BOTH)], np.int64)
_FOR_PLANS = np.array([(_BY_ALL, _BY_ALL), (0, _BY_ALL)], np.int64)

_Board = NDArray[np.uint8]


class _Scratch(NamedTuple):
    faces: Cards  # by card number
    boards: _Board  # the line so far, and the trial
    trial: Integers
    hashes: Integers  # of the position before each move
    changes: Integers  # to try on each move
    cuts_loops: bool


def without_detours(layout: Layout, moves: Sequence[int], is_plan: bool = False) -> list[int]:
    """The line with its detours taken out.

    An expert's plan has no deal, so any gap will do for a move into one. A plan's loops are not cut
    first, because the changes then find slightly more.
    """
    line = np.array(moves, np.int64)
    faces, boards = np.zeros(DECK + 2, np.uint8), np.zeros((2, _TURNED_UNKNOWN + 1), np.uint8)
    changes = _FOR_PLANS if is_plan else _FOR_LINES
    scratch = _Scratch(faces, boards, line.copy(), line.copy(), changes, not is_plan)
    return [move & _BY_COLUMNS for move in line[: shorten_in_place(scratch, layout, line)].tolist()]


@kernel
def shorten_in_place(scratch: _Scratch, layout: Layout, line: Integers) -> int:
    """Returns the line's new length."""
    length, before = len(line), -1
    while length != before:
        before = length
        length = _cut_loop(scratch, layout, line[:length])
        if length == before:
            goal = _hash_of(scratch.faces, scratch.boards[0], int_of(0))
            length = _cut_detours(scratch, layout, line[:length], goal)
    return length


@inline
def _cut_loop(scratch: _Scratch, layout: Layout, line: Integers) -> int:
    """Cut out the first loop, or else play to the end, making each move name its cards."""
    board = scratch.boards[0]
    _lay_out(scratch.faces, board, layout)
    for at in range(len(line)):
        scratch.hashes[at] = _hash_of(scratch.faces, board, int_of(1))
        for earlier in range(at if scratch.cuts_loops else 0):
            if scratch.hashes[earlier] == scratch.hashes[at]:
                copy(line[at:], line[earlier:], len(line) - at)
                return len(line) - at + earlier
        line[at] = _play(scratch.faces, board, line[at] & _BY_COLUMNS)
    return len(line)


@inline
def _cut_detours(scratch: _Scratch, layout: Layout, line: Integers, goal: int) -> int:
    board = scratch.boards[0]
    _lay_out(scratch.faces, board, layout)
    at, length = 0, len(line)
    while at < length:
        kept = -1
        for change in scratch.changes:
            if kept < 0 and line[at] != DEAL_CODE:
                kept = _try_change(scratch, line[at:length], change[0], change[1], goal)
        if kept < 0:
            _play(scratch.faces, board, line[at] & _BY_COLUMNS)
            at += 1
        else:
            copy(scratch.trial, line[at:], kept)
            length = at + kept
    return length


@inline
def _hash_of(faces: Cards, board: _Board, ordered: int) -> int:
    """Unless `ordered`, the same for any order of the columns."""
    value = int_of(board[_NEXT_DEALT])
    for place in range(COLUMNS):
        column, card = 1 + place * ordered, int_of(board[_TOP + place])
        while card:
            column = column * 1_000_003 + faces[card] + 64 * board[_HIDDEN + card]
            card = int_of(board[_UNDER + card])
        value += scramble(scramble(column))  # twice, or a sum of them would mix too little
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
    board[_NEXT_DEALT], board[_TURNED_UNKNOWN] = number, 0
    for row in range(len(layout.stock)):
        for place in range(COLUMNS):
            faces[number] = layout.stock[row, place]
            board[_PLACE + number], board[_HIDDEN + number] = _GONE, 0
            number += 1


@inline
def _try_change(scratch: _Scratch, line: Integers, redirect: int, mask: int, goal: int) -> int:
    """The length of the changed line in `scratch.trial`, or -1 unless it reaches `goal` sooner."""
    again = 1  # the next move of the same cards
    if redirect:
        while again < len(line) and (line[again] ^ line[0]) & _BY_LIFTED > _BY_COLUMNS:
            again += 1
        if again == len(line):
            return -1
    board, kept = scratch.boards[1], 0
    copy(scratch.boards[0], board, len(board))
    for at in range(0 if redirect else 1, len(line)):
        played = _play(scratch.faces, board, line[at] & mask if at else line[again] & redirect)
        if played == _REFUSED:
            return -1
        if played != _NOT_NEEDED:
            scratch.trial[kept] = played
            kept += 1
    return kept if kept < len(line) and _hash_of(scratch.faces, board, int_of(0)) == goal else -1


@inline
def _play(faces: Cards, board: _Board, move: int) -> int:
    """Play a move, and return it as played. Cards that it names are found wherever they are."""
    if move == DEAL_CODE:
        gaps = 0
        for place in range(COLUMNS):
            gaps += board[_TOP + place] == 0
        if not can_deal(int_of(1), gaps):  # no change adds a deal, so there is stock for this one
            return _REFUSED
        for place in range(COLUMNS):
            card = int_of(board[_NEXT_DEALT])
            board[_NEXT_DEALT] += 1
            board[_PLACE + card] = place
            _land(faces, board, card, card, place)
        return DEAL_CODE
    named, covered = (move & _BY_LIFTED) >> _LIFTED_SHIFT, move >> _COVERED_SHIFT & 255
    source, target, wanted = unpack_move(move & _BY_COLUMNS)
    if covered and board[_PLACE + covered] != _GONE:
        target = int_of(board[_PLACE + covered])
    if move & _INTO_GAP:  # the first, unless the card has a column to itself already
        for place in range(COLUMNS - 1, -1, -1):
            target = place if board[_TOP + place] == 0 else target
        target = target if board[_UNDER + named] else int_of(board[_PLACE + named])
    if named:
        source, wanted = int_of(board[_PLACE + named]), 0
        if source == target or (source == _GONE and named < board[_NEXT_DEALT]):
            return _NOT_NEEDED
    if source == _GONE or not board[_TOP + source] or board[_TURNED_UNKNOWN]:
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
    landing = covered << _COVERED_SHIFT if covered else _INTO_GAP
    return landing | base << _LIFTED_SHIFT | pack_move(source, target, count)


@inline
def _is_joined(faces: Cards, board: _Board, card: int) -> bool:
    under = board[_UNDER + card]
    return continues_run(faces[card], faces[under]) and not board[_HIDDEN + under]


@inline
def _expose(faces: Cards, board: _Board, place: int, top: int) -> None:
    """End the column at this card, or lower if that finishes a set."""
    while True:
        board[_TOP + place], board[_HIDDEN + top] = top, 0
        board[_TURNED_UNKNOWN] |= top != 0 and faces[top] == 0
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
