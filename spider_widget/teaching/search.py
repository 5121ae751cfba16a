"""Breadth-first search over the few moves of an exercise."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from spider_widget.engine.moves import COLUMNS, Move
from spider_widget.engine.position import Position
from spider_widget.teaching.goals import Goal

Line = tuple[Move, ...]


class Found(NamedTuple):
    """Without a line, `certain` says whether none exists or the search met its limit."""

    line: Line | None
    certain: bool = True


def shortest(goal: Goal, start: Position, now: Position, depth: int, limit: int) -> Found:
    """A shortest line from `now`. In a masked position, it makes no use of a card that it turns."""
    # Where the stock is known, it matters which column a card is dealt on.
    named = range(COLUMNS) if any(map(any, now.stock)) else goal.columns
    for count, (reached, line) in enumerate(reachable(now, depth, named)):
        if goal.met(start, reached):
            return Found(line)
        if count >= limit:
            return Found(None, certain=False)
    return Found(None)


def reachable(
    start: Position, depth: int, named: Collection[int] = ()
) -> Iterator[tuple[Position, Line]]:
    """Each position once, nearest first. Only the order of the `named` columns counts."""
    yield start, ()
    seen = {shape(start, named)}
    level: list[tuple[Position, Line]] = [(start, ())]
    for _ in range(depth):
        level, parents = [], level
        for position, line in parents:
            spare_gaps = [gap for gap in position.gaps if gap not in named][1:]
            for move in position.legal_moves():
                if move.target in spare_gaps:
                    continue
                reached = position.after(move)
                if (key := shape(reached, named)) not in seen:
                    seen.add(key)
                    level.append((reached, (*line, move)))
                    yield level[-1]


def shape(position: Position, named: Collection[int] = ()) -> tuple[object, ...]:
    """Equal for positions of one game that differ only in the order of unnamed columns."""
    columns = position.columns
    return len(position.stock), *(columns[index] for index in named), *sorted(columns)
