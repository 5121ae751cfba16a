"""A quick test, for the beam, that a table with no stock can never be opened up.

Most of what a beam meets on a cramped table is lost already, because a card has taken the place
that another needed. The test is a rougher form of the looser game. A column's *core* ends at its
last card that lies on a face-down card or out of rank. All above the cores is loose, so only cards
by rank are counted, and a search lifts the cores in every order that the count allows.

Tables are told apart by a hash, so the test steers the beam but proves nothing.
"""

from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    KING,
    Integers,
    rank_of,
    scramble,
    suit_of,
)
from spider_widget.analysis.solver.columns import breaks_of, contents_of, run_of, slot_of, top_of

# A frame of the search: ten cores; each suit's loose cards, as four bits for each rank; then these.
_LOOSE = COLUMNS
_KEY, _SPARE, _OPTION, FRAME = range(_LOOSE + 4, _LOOSE + 8)
FRAMES = 120  # each lifts a card or removes a set

# The options of a frame: to remove a set of loose cards, or one with a core's King, or to lift.
_KINGS, _LIFTS, _OPTIONS = 4, 4 + COLUMNS, 4 + 2 * COLUMNS
_SET = 0x11111111111110
_OPEN = 3  # gaps to spare, with which the count allows nearly everything


@kernel
def is_dead_end(
    row: Integers, history: Integers, frames: Integers, known: Integers, steps: int
) -> tuple[bool, int]:
    """Whether the table in `row` is a dead end, and how many of the `steps` are left.

    If the steps run out, the answer is no. `known` is a hash table of the keys of tables met
    before, in which the lowest bit is set for a dead end.
    """
    first, mask = frames[0], len(known) - 1
    for suit in range(4):
        first[_LOOSE + suit] = 0
    for place in range(COLUMNS):
        _strip(first, place, row[place], history)
    depth, is_new = 0, True
    while depth >= 0:
        frame = frames[depth]
        if is_new:
            _survey(frame, history)
            entry, steps, is_new = known[frame[_KEY] >> 8 & mask], steps - 1, False
            if entry == frame[_KEY] + 1:
                depth -= 1
            elif entry == frame[_KEY] or frame[_SPARE] >= _OPEN or steps < 0:
                for above in range(depth + 1 if steps >= 0 else 0):
                    known[frames[above, _KEY] >> 8 & mask] = frames[above, _KEY]
                return False, steps
        elif frame[_OPTION] == _OPTIONS:
            known[frame[_KEY] >> 8 & mask] = frame[_KEY] + 1
            depth -= 1
        else:
            is_new = _take_option(frame, frames[depth + 1], history)
            frame[_OPTION] += 1
            depth += is_new
    return True, steps


@inline
def _head(column: int) -> int:
    """The highest card of its last run; -1 for a gap."""
    return top_of(column) + run_of(column) - 1


@inline
def _loosen(frame: Integers, card: int) -> None:
    frame[_LOOSE + suit_of(card)] += 1 << 4 * rank_of(card)


@inline
def _strip(frame: Integers, place: int, column: int, history: Integers) -> None:
    """Put the column's core in its place, and make loose what lies on it."""
    while column:
        for card in range(top_of(column), _head(column)):
            _loosen(frame, card)
        below = history[slot_of(column)]
        if breaks_of(column) > breaks_of(below):
            break
        _loosen(frame, _head(column))
        column = below
    frame[place] = column


@inline
def _counts(frame: Integers) -> tuple[int, int]:
    """By rank: the loose cards, and the cards that can carry one of the rank below."""
    loose = carriers = frame[_LOOSE] + frame[_LOOSE + 1] + frame[_LOOSE + 2] + frame[_LOOSE + 3]
    for place in range(COLUMNS):
        if frame[place]:
            carriers += 1 << 4 * rank_of(_head(frame[place]))
    return loose, carriers


@inline
def _room(loose: int, carriers: int, rank: int) -> int:
    return (carriers >> 4 * rank + 4 & 15) - (loose >> 4 * rank & 15)


@inline
def _survey(frame: Integers, history: Integers) -> None:
    """Work out the frame's key and its spare gaps, and start at its first option."""
    key = spare = 0
    for suit in range(4):
        key = scramble(key + frame[_LOOSE + suit])
    for place in range(COLUMNS):
        core = frame[place]
        if core:
            key += scramble(contents_of(history[slot_of(core)]) << 6 | _head(core))
        else:
            spare += 1
    loose, carriers = _counts(frame)
    for rank in range(1, KING + 1):
        spare += min(_room(loose, carriers, rank), 0)
    frame[_KEY], frame[_SPARE], frame[_OPTION] = key << 2 | 2, spare, 0


@inline
def _is_set(cards: int) -> bool:
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & _SET == _SET


@inline
def _can_lift(frame: Integers, card: int) -> bool:
    """Whether there is room for the card, and for the run that lies on it.

    Loose cards of its suit may lengthen that run until it ends on a rank that has room.
    """
    loose, carriers = _counts(frame)
    rank = rank_of(card)
    spare = frame[_SPARE] - (_room(loose, carriers, rank) <= 0)
    if spare:
        return bool(spare > 0)
    for below in range(rank - 1, 0, -1):
        if _room(loose, carriers, below) > 0:
            break
        if not frame[_LOOSE + suit_of(card)] >> 4 * below & 15:
            return False
    return True


@inline
def _take_option(frame: Integers, child: Integers, history: Integers) -> bool:
    """Make `child` the result of the frame's next option. False if that option is not possible."""
    option = frame[_OPTION]
    if option < _KINGS:
        if not _is_set(frame[_LOOSE + option]):
            return False
        copy(frame, child, _KEY)
        child[_LOOSE + option] -= _SET
        return True
    place = int_of((option - _KINGS) % COLUMNS)
    core = frame[place]
    if not core:
        return False
    card = _head(core)
    if option < _LIFTS:
        if rank_of(card) != KING or not _is_set(frame[_LOOSE + suit_of(card)] | 1 << 4 * KING):
            return False
    elif not _can_lift(frame, card):
        return False
    copy(frame, child, _KEY)
    _loosen(child, card)
    _strip(child, place, history[slot_of(core)], history)
    child[_LOOSE + suit_of(card)] -= _SET * (option < _LIFTS)
    return True
