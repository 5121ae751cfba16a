"""The single moves that carry mixed runs from column to column, by way of gaps and spare cards."""

import heapq
from itertools import count

from spider_widget.engine.cards import fits_on
from spider_widget.engine.column import Cards, runs_of
from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.position import Position

LIMIT = 20_000  # arrangements looked at

Piles = tuple[Cards, ...]  # of the cards that move, those on each column


def exchange(
    position: Position, one: int, given: int, other: int, taken: int
) -> list[tuple[Move, Position]]:
    """The last `given` cards of one column change places with the last `taken` of the other."""
    counts = {one: given, other: taken}
    if one == other or not given + taken:
        raise IllegalMoveError("a swap needs two different columns, and a card to move")
    piles, floors = [], []
    for at, column in enumerate(position.columns):
        stays = len(column.face_up) - counts.get(at, 0)
        if stays < 0:
            raise IllegalMoveError(f"column {COLUMN_NAMES[at]} has too few face-up cards")
        piles.append(column.face_up[stays:])
        # A card that is yet to turn takes nothing; None is a gap, which takes anything.
        floors.append(column.face_up[:stays][-1:] if stays or column.face_down else None)
    goal = piles.copy()
    goal[one], goal[other] = piles[other], piles[one]
    line, cleared = [], set[int]()
    for move in _search(tuple(piles), tuple(goal), floors):
        if cleared & {move.source, move.target}:
            raise IllegalMoveError("a set would leave on the way; write the moves one by one")
        sets, position = position.done, position.after(move)
        cleared |= {move.target} if position.done != sets else set()
        line.append((move, position))
    return line


def _search(start: Piles, goal: Piles, floors: list[Cards | None]) -> list[Move]:
    lines: dict[Piles, list[Move]] = {start: []}
    order = count()
    waiting = [(0, 0, start)]
    while waiting and len(lines) < LIMIT:
        piles = heapq.heappop(waiting)[2]
        if piles == goal:
            return lines[piles]
        for move in _moves(piles, goal, floors):
            after = list(piles)
            after[move.target] += piles[move.source][-move.count :]
            after[move.source] = piles[move.source][: -move.count]
            if (reached := tuple(after)) not in lines:
                lines[reached] = line = [*lines[piles], move]
                heapq.heappush(waiting, (len(line) + _left(reached, goal), -next(order), reached))
    raise IllegalMoveError("the gaps and spare cards give no way to move these cards")


def _moves(piles: Piles, goal: Piles, floors: list[Cards | None]) -> list[Move]:
    gaps = [at for at in range(COLUMNS) if floors[at] is None and not piles[at]]
    # The gaps in which no card is to end are all alike.
    gaps = [at for at in gaps if goal[at]] + [at for at in gaps if not goal[at]][:1]
    ends = [(at, end[-1]) for at in range(COLUMNS) if (end := piles[at] or floors[at])]
    moves = []
    for source, pile in enumerate(piles):
        for size in range(1, len(runs_of(pile)[-1]) + 1) if pile else ():
            targets = gaps + [at for at, end in ends if fits_on(pile[-size], end)]
            moves += [Move(source, target, size) for target in targets]
    return moves


def _left(piles: Piles, goal: Piles) -> int:
    """About how many moves are still needed: a run that lies on another takes two."""
    moves = 0
    for pile, wanted in zip(piles, goal, strict=True):
        placed = 0
        while placed < min(len(pile), len(wanted)) and pile[placed] == wanted[placed]:
            placed += 1
        moves += max(0, 2 * len(runs_of(pile[placed:])) - 1)
    return moves
