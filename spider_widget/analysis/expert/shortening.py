"""Takes the detours out of a plan.

A move is held here as "this card onto that card", which keeps its meaning when other moves are
left out. A card is its code plus a multiple of 64 that tells it from its twins.
"""

from collections.abc import Iterator
from itertools import count

from spider_widget.analysis.compiled.rules import KING, continues_run, fits_on
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

Intent = tuple[int, int | None]  # the card, and what it goes onto: None for a gap
_CODE = 63


def shorten(position: Position, moves: list[Move]) -> list[Move]:
    """Moves, none of them a deal, that lead to the same columns in some order."""
    if len(moves) < 2:
        return moves
    board = _Board(position)
    intents = [board.play(move) for move in moves]
    goal = board.columns()
    while True:
        for shorter in _shortcuts(intents):
            board = _Board(position)
            if all(map(board.attempt, shorter)) and board.columns() == goal:
                intents, moves = shorter, board.moves
                break
        else:
            return moves


def _shortcuts(intents: list[Intent]) -> Iterator[list[Intent]]:
    """Where a card moves twice: neither move, or one in the first's place. Or any move left out."""
    for first, (card, _) in enumerate(intents):
        before = intents[:first]
        for second in range(first + 1, len(intents)):
            if intents[second][0] == card:
                between, after = intents[first + 1 : second], intents[second + 1 :]
                yield before + between + after
                yield [*before, intents[second], *between, *after]
                break
        yield before + intents[first + 1 :]


class _Board:
    def __init__(self, position: Position) -> None:
        serial = count(0, _CODE + 1)
        self.piles = [
            [card + next(serial) for card in column.face_up] for column in position.columns
        ]
        self.hidden = [len(column.face_down) for column in position.columns]
        self.moves: list[Move] = []
        self.turning = False

    def columns(self) -> list[tuple[int, list[int]]]:
        return sorted(zip(self.hidden, map(_codes, self.piles), strict=True))

    def play(self, move: Move) -> Intent:
        source, target = self.piles[move.source], self.piles[move.target]
        intent = source[-move.count], target[-1] if target else None
        target += source[-move.count :]
        del source[-move.count :]
        if len(target) >= KING and _is_run(target[-KING:]):
            del target[-KING:]
        self.turning = any(
            self.hidden[at] and not self.piles[at] for at in (move.source, move.target)
        )
        self.moves.append(move)
        return intent

    def attempt(self, intent: Intent) -> bool:
        card, below = intent
        source = target = None
        for index, pile in enumerate(self.piles):
            if card in pile:
                source = index
            elif target is None and (pile[-1] if pile else None) == below:
                target = index
        if self.turning or source is None or target is None:
            return False
        cards = self.piles[source][self.piles[source].index(card) :]
        if not _is_run(cards) or not (below is None or fits_on(card & _CODE, below & _CODE)):
            return False
        self.play(Move(source, target, len(cards)))
        return True


def _codes(cards: list[int]) -> list[int]:
    return [card & _CODE for card in cards]


def _is_run(cards: list[int]) -> bool:
    codes = _codes(cards)
    return all(map(continues_run, codes[1:], codes))
