"""What Spider players count when they size up a deal."""

from collections import Counter

from spider_widget.advice.features import ACE, in_suit_moves
from spider_widget.engine.cards import KING
from spider_widget.engine.position import Position

SEARCH_LIMIT = 2000
FEATURES = ("turnovers", "in_suit_moves", "buried_kings", "exposed_kings", "exposed_aces")


def opening_features(position: Position) -> dict[str, int]:
    exposed = Counter(column.face_up[-1].rank for column in position.columns if column.face_up)
    buried = sum(card.rank == KING for column in position.columns for card in column.face_down)
    values = turnovers(position), in_suit_moves(position), buried, exposed[KING], exposed[ACE]
    return dict(zip(FEATURES, values, strict=True))


def turnovers(position: Position) -> int:
    """How many cards can be turned before the next deal, however useless they prove."""
    if all(len(column.face_up) == 1 and column.face_down for column in position.columns):
        # With high cards moved first, each card can take one of the next lower rank.
        ranks = Counter(column.face_up[0].rank for column in position.columns)
        return sum(min(count, ranks[rank + 1]) for rank, count in ranks.items())
    return searched_turnovers(position)


def searched_turnovers(position: Position) -> int:
    """Past the search's limit, the most that it found: those are still guaranteed."""
    start = position.masked()
    fewest = start.hidden
    floor = fewest - sum(bool(column.face_down) for column in start.columns)
    waiting, seen = [start], {tuple(sorted(start.columns))}
    while waiting and fewest > floor and len(seen) < SEARCH_LIMIT:
        here = waiting.pop()
        reached = [here.after(move) for move in here.legal_moves() if not move.is_deal]
        for after in sorted(reached, key=lambda after: -after.hidden):
            if (shape := tuple(sorted(after.columns))) not in seen:
                seen.add(shape)
                waiting.append(after)
                fewest = min(fewest, after.hidden)
    return start.hidden - fewest
