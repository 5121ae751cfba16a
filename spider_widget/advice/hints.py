"""Hints, where a clicked card goes, and the moves of a plain finish, from visible cards alone.

Following first hints never repeats a position, because each kind improves a measure that no other
worsens. Turning, completing and dealing cannot be taken back. Building adds links between cards,
counted as they will be once the gaps have been filled for the next deal, so that it never undoes a
filling. Where building leads nowhere, the hint follows a line to the next turned card or set.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache, partial

from spider_widget.advice.wording import describe
from spider_widget.engine import TextEnum
from spider_widget.engine.cards import KING, SUIT_NAMES, continues_run, fits_on
from spider_widget.engine.moves import COLUMNS, DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import (
    completes_set,
    deals_or_makes_progress,
    links,
    turns_card,
)
from spider_widget.engine.progress.lines import HINT_LIMIT, ProgressLine, find_progress, loss


class Kind(TextEnum):
    """In the order in which hints are given."""

    COMPLETE = "Complete a suit"
    UNCOVER = "Uncover a card"
    EMPTY = "Empty a column"
    IN_SUIT = "Build in suit"
    DOWN = "Build down"
    FILL = "Fill a column"
    DEAL = "Deal"


_ORDER = {kind: place for place, kind in enumerate(Kind)}
_SHORT_LINE = 5
# Moves since a card was last turned, after which aimless hints stop, so that hints always end.
_MOST_WANDERING = 100


@dataclass(frozen=True)
class Hint:
    """A move that is worth a look, as `Game.hint` gives it. It prints as a sentence.

    Attributes:
        move: The `Move`.
        kind: What it achieves, such as "Uncover a card".
        reason: A sentence that names the move and its purpose.
    """

    move: Move
    kind: Kind
    reason: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.reason}"


def hints(position: Position, visited: Collection[Position] | None = None) -> list[Hint]:
    """The hint cycle; empty once the game is over. `visited` are the masked positions just left."""
    position = position.masked()
    if position.is_won or loss(position):
        return []
    moves = _useful_moves(position)
    if not position.stock and not _leads_on(position, moves):
        found = find_progress(position, HINT_LIMIT)
        if found.moves:
            first = _hint_for_line(position, found)
            later = [m for m in moves if _ORDER[_kind(position, m)] >= _ORDER[first.kind]]
            return [first, *(_hint(position, move) for move in later if move != first.move)]
        moves = _untried(position, moves, visited) if found.gave_up else []
    return [_hint(position, move) for move in moves]


def _untried(
    position: Position, useful: list[Move], visited: Collection[Position] | None
) -> list[Move]:
    """For when the search gave up: moves to positions not `visited`, so hints cannot circle."""
    if visited is None:
        return useful
    for moves in (useful, position.legal_moves() if len(visited) < _MOST_WANDERING else []):
        if fresh := [move for move in moves if position.after(move) not in visited]:
            return fresh
    return []


def _useful_moves(position: Position) -> list[Move]:
    moves = [
        move
        for move in position.legal_moves()
        if move.is_deal or (not _is_to_spare_gap(position, move) and _gains(position, move))
    ]
    if position.stock and (filling := _filling(position)) and filling not in moves:
        moves.append(filling)
    return sorted(moves, key=lambda move: _preference(position, move))


def _nearest_gap(position: Position, source: int) -> int:
    """To the right, wrapping round, as for a click."""
    return min(position.gaps, key=lambda gap: (gap - source) % COLUMNS)


def _is_to_spare_gap(position: Position, move: Move) -> bool:
    is_gap = position.columns[move.target].is_gap
    return is_gap and move.target != _nearest_gap(position, move.source)


def _gains(position: Position, move: Move) -> bool:
    if deals_or_makes_progress(position, move):
        return True
    source, target = position.columns[move.source], position.columns[move.target]
    if target.is_gap or move.count < source.run:
        return False
    card, beneath = source.face_up[-move.count], source.face_up[-move.count - 1 : -move.count]
    if beneath and fits_on(card, beneath[0]) and not continues_run(card, target.face_up[-1]):
        return False
    if not position.stock or (beneath and not position.gaps):
        return True
    return _links_at_deal(position.after(move)) > _links_at_deal(position)


def _links_at_deal(position: Position) -> tuple[int, int]:
    while position.stock and (move := _filling(position)):
        position = position.after(move)
    return links(position)


def _filling(position: Position) -> Move | None:
    """The move into a gap that does the least harm to runs, and opens no new gap."""
    gaps = position.gaps
    options = []
    for source, (face_down, face_up, run) in enumerate(position.columns if gaps else ()):
        if run and run < len(face_up):
            options.append((1 + fits_on(face_up[-run], face_up[-run - 1]), source, run))
        elif run and face_down:
            options.append((0, source, run))
        elif run > 1:
            options.append((3, source, 1))
    if not options:
        return None
    _, source, count = min(options)
    return Move(source, _nearest_gap(position, source), count)


def _leads_on(position: Position, moves: list[Move]) -> bool:
    """Whether following first hints turns a card or completes a set."""
    while moves and not deals_or_makes_progress(position, moves[0]):
        position = position.after(moves[0])
        moves = _useful_moves(position)
    return bool(moves)


def _kind(position: Position, move: Move) -> Kind:
    if move.is_deal:
        return Kind.DEAL
    source, target = position.columns[move.source], position.columns[move.target]
    if completes_set(position, move):
        return Kind.COMPLETE
    if turns_card(position, move):
        return Kind.UNCOVER
    if target.is_gap:
        return Kind.FILL
    if move.count == len(source.face_up):
        return Kind.EMPTY
    in_suit = continues_run(source.face_up[-move.count], target.face_up[-1])
    return Kind.IN_SUIT if in_suit else Kind.DOWN


def _strands_stock(position: Position, move: Move) -> bool:
    return completes_set(position, move) and position.after(move).too_few_to_deal


def _preference(position: Position, move: Move) -> tuple[int, ...]:
    """By kind; then sparing gaps, in suit, high cards, shallow columns, and a click's order."""
    if move.is_deal:
        return (False, _ORDER[Kind.DEAL])
    source, target = position.columns[move.source], position.columns[move.target]
    card = source.face_up[-move.count]
    return (
        _strands_stock(position, move),
        _ORDER[_kind(position, move)],
        target.is_gap,
        target.is_gap or not continues_run(card, target.face_up[-1]),
        -card.rank,
        len(source.face_down),
        *click_order(position, move),
    )


def _hint(position: Position, move: Move) -> Hint:
    kind = _kind(position, move)
    if move == DEAL:
        return Hint(move, kind, "Deal a new row once you have done all you can with these cards.")
    suit = SUIT_NAMES[position.columns[move.source].face_up[-1].suit]
    purpose = {
        Kind.COMPLETE: f"to finish a set of {suit}",
        Kind.UNCOVER: "to turn over a hidden card",
        Kind.EMPTY: "to open a gap, which takes any card",
        Kind.IN_SUIT: "to make a longer run that moves as one",
        Kind.DOWN: "to free the card beneath",
        Kind.FILL: "because a deal needs a card in every column",
    }[kind]
    if _strands_stock(position, move):
        purpose += ", but not before the deal: too few cards would be left to deal on"
    return Hint(move, kind, f"Move {describe(position, move)} {purpose}.")


def _hint_for_line(position: Position, found: ProgressLine) -> Hint:
    line, last = found.moves, position
    if found.gave_up:
        reason = (
            f"Try moving {describe(position, line[0])}. No sure way forward was found, "
            "but this helps to free a buried card."
        )
        return Hint(line[0], _kind(position, line[0]), reason)
    for move in line[:-1]:
        last = last.after(move)
    goal = "complete a set" if completes_set(last, line[-1]) else "turn over a hidden card"
    # A long line is seldom the shortest, so its length would mislead.
    soon = f" in {len(line)} moves" if 1 < len(line) <= _SHORT_LINE else ""
    reason = f"Move {describe(position, line[0])}: it opens a way to {goal}{soon}."
    return Hint(line[0], _kind(position, line[0]), reason)


# Where a clicked card goes.


def destinations(position: Position) -> dict[tuple[int, int], list[int]]:
    """For each (column, count) that can go anywhere, its legal columns; a click takes the first."""
    found: dict[tuple[int, int], list[int]] = {}
    moves = (move for move in position.legal_moves() if not move.is_deal)
    for move in sorted(moves, key=partial(click_order, position)):
        found.setdefault((move.source, move.count), []).append(move.target)
    return found


def why_stuck(position: Position, column: int, count: int) -> str:
    """Why the card `count` from the end of the column has no move."""
    source = position.columns[column]
    if count > len(source.face_up):
        return "That card is face down. It turns over once it is uncovered."
    card = source.face_up[-count]
    if not card.known:
        return "That card is unknown."
    if count > source.run:
        return f"{card.label} is covered: only cards descending in one suit move as one."
    if card.rank == KING:
        return f"{card.label} can only move to an empty column, and there is none."
    return f"{card.label} has nowhere to go: it needs a card one rank higher, or an empty column."


def click_order(position: Position, move: Move) -> tuple[int, ...]:
    """A sort key. The move that a click on the card makes comes first."""
    card = position.columns[move.source].face_up[-move.count]
    target = position.columns[move.target]
    joined = target.run if target.face_up and continues_run(card, target.face_up[-1]) else 0
    return target.is_gap, -joined, (move.target - move.source) % COLUMNS


# The end of a game, once it takes no more thought.


@lru_cache(maxsize=16)
def plain_finish(position: Position) -> tuple[Move, ...]:
    """The moves that win, if no card is unknown and plain moves are enough; else none.

    A plain move makes a longer run in suit, or lifts a run off other cards into a gap. Each makes
    the runs longer or less stacked, so the line ends.
    """
    if position.stock or position.hidden or not position.is_known:
        return ()
    line: list[Move] = []
    while not position.is_won:
        move = _join(position) or _unstack(position)
        if move is None:
            return ()
        line.append(move)
        position = position.after(move)
    return tuple(line)


def _join(position: Position) -> Move | None:
    """Whole runs first, and of those the highest, which leaves the most places for the rest."""
    joins = []
    for move in position.legal_moves():
        source, target = position.columns[move.source], position.columns[move.target]
        card = source.face_up[-move.count]
        in_suit = not target.is_gap and continues_run(card, target.face_up[-1])
        if in_suit and target.run + move.count > source.run:
            joins.append((move.count == source.run, card.rank, target.run, move))
    return max(joins, key=lambda join: join[:3])[3] if joins else None


def _unstack(position: Position) -> Move | None:
    """From the column with the least beneath its run, which is the nearest to being sorted."""
    stacked = [
        (len(column.face_up) - column.run, source)
        for source, column in enumerate(position.columns)
        if column.run < len(column.face_up)
    ]
    if not (stacked and position.gaps):
        return None
    source = min(stacked)[1]
    return Move(source, position.gaps[0], position.columns[source].run)
