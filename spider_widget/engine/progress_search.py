"""The search for progress: a line of moves, with no deal, that turns a card or completes a set.

A line is remembered from each of its positions, so that hints follow it to its end.
"""

from typing import NamedTuple

from spider_widget.engine.dead_ends import DeadEnds
from spider_widget.engine.moves import Move
from spider_widget.engine.piles import Piles, RawMove, moved, outline, pile_of
from spider_widget.engine.position import Position
from spider_widget.engine.tidy_search import short_line, tidiest_line
from spider_widget.engine.wide_search import freshest_line, nearest_line

# In positions, of which some 30,000 are searched a second. Nearly every search ends far sooner.
GLANCE_LIMIT = 50  # little enough to hold the games' lock for
STATUS_LIMIT = 1_500
HINT_LIMIT = 10_000
_TIDY_LIMIT = 600
_NEAREST_LIMIT = 4_500
_REMEMBERED = 4096


class ProgressLine(NamedTuple):
    """Empty `moves` prove that no line makes progress, unless the search `gave_up` at its limit.

    Then any `moves` are only a try. They end in a move that cannot be taken back.
    """

    moves: tuple[Move, ...]
    gave_up: bool = False


_found_before: dict[Piles, ProgressLine] = {}
# The outlines of tables on which the status gave up. It is not tried again after a sideways move.
_too_hard: set[Piles] = set()


def find_progress(position: Position, limit: int) -> ProgressLine:
    """Judged by the visible cards. Uncovering an unknown card counts as turning it."""
    piles = tuple(map(pile_of, position.columns))
    if found := _found_before.get(piles):
        return found
    if len(_found_before) + len(_too_hard) > _REMEMBERED:
        forget_searches()
    line, gave_up = _search(piles, limit)
    if gave_up and not (line and limit >= HINT_LIMIT):
        if limit == STATUS_LIMIT:
            _too_hard.add(outline(piles))
        return ProgressLine((), gave_up=True)
    found = _found_before[piles] = ProgressLine(tuple(Move(*move) for move in line), gave_up)
    for place, move in enumerate(line[:-1], 1):
        piles = moved(piles, *move)
        _found_before[piles] = ProgressLine(found.moves[place:], gave_up)
    return found


def forget_searches() -> None:
    _found_before.clear()
    _too_hard.clear()


def _search(piles: Piles, limit: int) -> tuple[list[RawMove], bool]:
    if short := short_line(piles):
        return short, False
    dead_ends = DeadEnds(limit // 2)
    if dead_ends.proves(piles):
        return [], False
    if limit == STATUS_LIMIT and outline(piles) in _too_hard:
        return [], True
    dead_ends.limit = min(limit, dead_ends.work + _TIDY_LIMIT)
    if (tidy := tidiest_line(piles, dead_ends, dead_ends.limit)) is not None:
        return tidy, False
    rest = limit - dead_ends.limit
    if nearest := nearest_line(piles, min(rest, _NEAREST_LIMIT)):
        return nearest, False
    rest -= _NEAREST_LIMIT
    return freshest_line(piles, DeadEnds(rest), rest)
