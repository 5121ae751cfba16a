"""Moves as Trevor Tao's blog writes them: `<je,fj> Ac`, `ac` for several steps, and `e2=h1`."""

import heapq
import re
from itertools import count, pairwise

from spider_widget.engine.cards import fits_on
from spider_widget.engine.column import Cards, runs_of
from spider_widget.engine.errors import IllegalMoveError, errors_at
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import CARD, Item, is_move, read_and_play, read_move

_SWAP = re.compile(r"([a-j])([0-9]{1,2})=([a-j])([0-9]{1,2})")


def with_turned_cards(items: list[Item]) -> list[Item]:
    """Drop angle brackets. Named cards become a "shows" before their moves, and a "shown" after."""
    done, group, cards = list[Item](), list[Item](), list[Item]()
    is_open = is_closed = False

    def end_group() -> None:
        if cards:
            group.insert(0, Item(cards[0].line, "shows", " ".join(card.text for card in cards)))
            group.append(Item(cards[0].line, "shown"))
        done.extend(group)
        group.clear()
        cards.clear()

    for item in items:
        if item.kind == ">":  # with no "<" before it, this only quotes an email
            is_open, is_closed = False, is_open or is_closed
        elif (
            group
            and item.kind == "move"
            and CARD.fullmatch(item.text.lower())
            and (is_closed or not is_move(item.text) or _is_in_a_row(group, cards))
        ):
            cards.append(item)
        else:
            if cards or not is_open or item.kind != "move":
                end_group()
            is_open, is_closed = is_open or item.kind == "<", False
            if item.kind == "move":
                group.append(item._replace(kind="grouped move") if is_open else item)
            elif item.kind != "<":
                done.append(item)
    end_group()
    return done


def steps_of(position: Position, item: Item, number: int) -> list[tuple[Move, Position]]:
    """The single moves that a word stands for, each with the position after it."""
    if swap := _SWAP.fullmatch(item.text.lower()):
        one, other = COLUMN_NAMES.index(swap[1]), COLUMN_NAMES.index(swap[3])
        with errors_at(f"move {number} ({item.text})"):
            return _exchange(position, one, int(swap[2]), other, int(swap[4]))
    try:
        return [read_and_play(position, item.text, number)]
    except IllegalMoveError as error:
        move = read_move(item.text, position)
        if move.is_deal and position.stock and position.gaps:
            error.args = (f"{error}. Some programs allow a deal onto a gap; these rules do not",)
        # Outside a blog's brackets, a count promises one legal move.
        is_counted = item.text.rstrip(".!?")[-1].isdigit()
        if (is_counted and item.kind == "move") or not _is_mixed_run(position, move):
            raise
    with errors_at(f"move {number} ({item.text})"):
        return _exchange(position, move.source, move.count, move.target, 0)


def _is_in_a_row(group: list[Item], cards: list[Item]) -> bool:
    return group[-1].text.lower() == "deal" and 0 < len(cards) < COLUMNS


def _is_mixed_run(position: Position, move: Move) -> bool:
    if move.is_deal or move.source == move.target:
        return False
    cards = position.columns[move.source].face_up[-move.count :]
    descends = all(fits_on(card, below) for below, card in pairwise(cards))
    return len(cards) == move.count and descends and position.columns[move.target].takes(cards[0])


# The single moves that carry mixed runs from column to column, by way of gaps and spare cards.

_MOST_ARRANGEMENTS = 20_000  # arrangements looked at

Piles = tuple[Cards, ...]  # of the cards that move, those on each column


def _exchange(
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
    while waiting and len(lines) < _MOST_ARRANGEMENTS:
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
