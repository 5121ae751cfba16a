"""Moves and move lists as people type them."""

import re
from collections.abc import Iterable, Iterator

from spider_widget.engine.cards import KING
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, DEAL, Move
from spider_widget.engine.position import Position

Moves = Move | str | Iterable[Move | str]

_MOVE = re.compile(r"([a-j])([a-j])([0-9]{1,2})?")
_SEPARATORS = re.compile(r"[\s,;<>]+")


def read_move(text: str, position: Position | None) -> Move:
    """Without a count, the ranks fix it, and into a gap the whole run goes."""
    spelling = text.strip().lower()
    if spelling == "deal":
        return DEAL
    parts = _MOVE.fullmatch(spelling)
    if not parts:
        raise NotationError(
            f"{quote(text)} is not a move; write two columns from a to j and a count, "
            "as in ab3, or deal"
        )
    source, target = COLUMN_NAMES.index(parts[1]), COLUMN_NAMES.index(parts[2])
    if parts[3]:
        if not 1 <= int(parts[3]) <= KING:
            raise NotationError(f"a move takes 1 to {KING} cards, not {parts[3]}")
        return Move(source, target, int(parts[3]))
    if position is None:
        raise NotationError(f"{quote(text)} needs a count, as in {spelling}1")
    return Move(source, target, _implied_count(position, source, target))


def follow(position: Position, moves: Moves) -> Iterator[tuple[Move, Position]]:
    """Each move with the position after it. An error names the move by its place in the list."""
    for number, item in enumerate(_items(moves), 1):
        try:
            move = item if isinstance(item, Move) else read_move(item, position)
            position = position.after(move)
        except InvalidValueError as error:
            error.args = (f"move {number} ({str(item)[:20]}): {error}",)
            raise
        yield move, position


def _items(moves: Moves) -> Iterator[Move | str]:
    for item in moves if isinstance(moves, Iterable) and not isinstance(moves, str) else [moves]:
        if isinstance(item, Move):
            yield item
        elif isinstance(item, str):
            yield from filter(None, _SEPARATORS.split(item))
        else:
            raise InvalidValueError(f"{quote(item)} is not a move")


def _implied_count(position: Position, source: int, target: int) -> int:
    """The legal count if there is one, else the count whose refusal explains the most."""
    origin, destination = position.columns[source], position.columns[target]
    if destination.is_gap or not origin.run:
        return max(origin.run, 1)
    count = destination.face_up[-1].rank - origin.face_up[-1].rank
    if 1 <= count <= len(origin.face_up) and destination.takes(origin.face_up[-count]):
        return count
    return origin.run
