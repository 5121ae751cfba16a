"""What a player can count on the table, as numbers for statistics."""

import math
from collections import Counter

from spider_widget.engine.cards import KING, Card, continues_run
from spider_widget.engine.column import runs_of
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links, turns_card

ACE = 1


def features(position: Position) -> dict[str, int]:
    """The same keys for every position."""
    columns = position.columns
    moves = [move for move in position.legal_moves() if not move.is_deal]
    piles = [column.face_up for column in columns if column.face_up]
    exposed = Counter(pile[-1].rank for pile in piles if pile[-1])
    in_view = Counter(card.suit for card in {card for pile in piles for card in pile if card})
    face_up = sum(map(len, piles))
    in_suit, in_rank = links(position)
    return {
        "suits": position.suits,
        "deals_left": len(position.stock),
        "sets": len(position.done),
        "hidden": position.hidden,
        "face_up": face_up,
        "gaps": len(position.gaps),
        "open_columns": sum(not column.face_down for column in columns),
        "in_suit_links": in_suit,
        "off_suit_links": in_rank - in_suit,
        "breaks": face_up - len(piles) - in_rank,
        "longest_run": max(
            (len(run) for pile in piles for run in runs_of(pile) if run[0]), default=0
        ),
        "suit_in_view": max(in_view.values(), default=0),
        "legal_moves": len(moves),
        "in_suit_moves": in_suit_moves(position),
        "turning_columns": len({move.source for move in moves if turns_card(position, move)}),
        "exposed_ranks": len(exposed),
        "exposed_kings": exposed[KING],
        "exposed_aces": exposed[ACE],
    }


def in_suit_moves(position: Position) -> int:
    columns = position.columns
    return sum(
        continues_run(columns[move.source].face_up[-move.count], columns[move.target].face_up[-1])
        for move in position.legal_moves()
        if not move.is_deal and not columns[move.target].is_gap
    )


def moves_to_set(position: Position, suit: str) -> float:
    """Roughly: a move for each piece of the suit, and one for each run that covers a piece."""
    pieces = [
        (run, covered + 1)
        for column in position.columns
        for covered, run in enumerate(reversed(runs_of(column.face_up)))
    ]
    moves = [-1.0]  # by rank: the moves to build the run from that rank down to the Ace
    for rank in range(1, KING + 1):
        card = Card.of(rank, suit)
        options = (moves[run[-1].rank - 1] + cost for run, cost in pieces if card in run)
        moves.append(min(options, default=math.inf))
    return max(moves)


# What Spider players count when they size up a deal.

_TURNOVER_LIMIT = 2000
OPENING_FEATURES = ("turnovers", "in_suit_moves", "buried_kings", "exposed_kings", "exposed_aces")


def opening_features(position: Position) -> dict[str, int]:
    exposed = Counter(column.face_up[-1].rank for column in position.columns if column.face_up)
    buried = sum(card.rank == KING for column in position.columns for card in column.face_down)
    values = turnovers(position), in_suit_moves(position), buried, exposed[KING], exposed[ACE]
    return dict(zip(OPENING_FEATURES, values, strict=True))


def turnovers(position: Position) -> int:
    """How many cards can be turned before the next deal, however useless they prove."""
    if all(len(column.face_up) == 1 and column.face_down for column in position.columns):
        # With high cards moved first, each card can take one of the next lower rank.
        ranks = Counter(column.face_up[0].rank for column in position.columns)
        return sum(min(count, ranks[rank + 1]) for rank, count in ranks.items())
    return searched_turnovers(position)


def searched_turnovers(position: Position) -> int:
    """If the search meets its limit, the count is a lower bound: that many can be turned."""
    start = position.masked()
    fewest = start.hidden
    floor = fewest - sum(bool(column.face_down) for column in start.columns)
    waiting, seen = [start], {tuple(sorted(start.columns))}
    while waiting and fewest > floor and len(seen) < _TURNOVER_LIMIT:
        here = waiting.pop()
        reached = [here.after(move) for move in here.legal_moves() if not move.is_deal]
        for after in sorted(reached, key=lambda after: -after.hidden):
            if (shape := tuple(sorted(after.columns))) not in seen:
                seen.add(shape)
                waiting.append(after)
                fewest = min(fewest, after.hidden)
    return start.hidden - fewest
