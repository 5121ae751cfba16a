"""A proof of loss for positions with far too many lines to try one by one.

It plays out an easier game, in which a card vanishes as soon as any card one rank higher has ever
been exposed. No choice matters there, and every card that a real line moves before its first gap
vanishes too. So if no column empties in the easier game, none ever does in the real one.
"""

from spider_widget.engine.cards import KING, Card, continues_run
from spider_widget.engine.position import Position


def is_deadlocked(position: Position) -> bool:
    """True proves that no column can ever be emptied; False proves nothing."""
    piles = [list(column.cards) for column in position.columns]
    exposed: set[Card] = set()
    for row in ((), *position.stock):
        for pile, card in zip(piles, row, strict=False):
            pile.append(card)
        before = -1
        while before != (before := len(exposed) - sum(map(len, piles))):
            for pile, column in zip(piles, position.columns, strict=True):
                if not pile:
                    return False
                exposed.add(pile[-1])
                is_on_face_up = len(pile) > len(column.face_down) + 1
                is_in_run = is_on_face_up and continues_run(pile[-1], pile[-2])
                if is_in_run or _may_leave(pile[-1], exposed):
                    pile.pop()
    return True


def _may_leave(card: Card, exposed: set[Card]) -> bool:
    """Without a gap, a King leaves only in a finished set."""
    if card.rank == KING:
        return sum(other.suit == card.suit for other in exposed) == KING
    return any(other.rank == card.rank + 1 for other in exposed)
