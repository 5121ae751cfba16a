"""How hard a deal is for a player who cannot see the hidden cards.

A linear model says how many cards will still be face down at the last deal. The difficulty is
that number's percentile among deals with as many suits. `training` fits the model.
"""

import json
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import Any

from spider_widget.advice.features import in_suit_moves
from spider_widget.analysis.batch.opening import pairings, turnovers
from spider_widget.engine.cards import fits_on
from spider_widget.engine.deck import DEALS
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

MODEL_FILE = Path(__file__).with_name("difficulty.json")
HIDDEN_AT_START = 44


def difficulty(position: Position) -> float | None:
    """From 0 (easiest) to 100. None for a game under way, which the model knows nothing about."""
    if len(position.stock) < DEALS or position.hidden != HIDDEN_AT_START:
        return None
    if any(len(column.face_up) != 1 or not column.face_down for column in position.columns):
        return None
    model = _models()[str(position.suits)]
    value = sum(model["weights"][name] * size for name, size in signs(position).items())
    return round(_percentile(value, model["quantiles"]), 1)


def signs(position: Position) -> dict[str, int]:
    """What the model reads from a fresh deal, hidden cards and stock included."""
    hidden = _hidden_after_digging(position)
    return {
        "turnovers": turnovers(position),
        "in_suit_moves": in_suit_moves(position),
        "hidden_before_first_deal": hidden[0],
        "hidden_before_last_deal": hidden[-1],
        "pairings_in_reach": sum(_pairings_in_reach(position, row) for row in range(DEALS)),
    }


def _hidden_after_digging(position: Position) -> list[int]:
    """Before each deal, when only moves that dig are played, the highest card first."""
    counts = []
    for _ in range(DEALS):
        while digs := [move for move in position.legal_moves() if _digs(position, move)]:
            ranks = [position.columns[move.source].face_up[-move.count].rank for move in digs]
            position = position.after(digs[ranks.index(max(ranks))])
        counts.append(position.hidden)
        if position.can_deal:
            position = position.after(DEAL)
    return counts


def _digs(position: Position, move: Move) -> bool:
    face_down, face_up, run = position.columns[move.source]
    if move.is_deal or move.count != run or not face_down:
        return False
    return run == len(face_up) or not fits_on(face_up[-run], face_up[-run - 1])


def _pairings_in_reach(position: Position, row: int) -> int:
    """Among the rows dealt so far and the top few cards of each column: the more, the better."""
    depth = 2 + row // 2
    parts = [column.cards[-depth:] for column in position.columns] + [*position.stock[: row + 1]]
    return pairings(card for part in parts for card in part)


def _percentile(value: float, quantiles: list[float]) -> float:
    above = bisect(quantiles, value)
    if above in (0, len(quantiles)):
        return 100.0 if above else 0.0
    low, high = quantiles[above - 1 : above + 1]
    return 100 * (above - 1 + (value - low) / (high - low)) / (len(quantiles) - 1)


@cache
def _models() -> Any:
    return json.loads(MODEL_FILE.read_text(encoding="utf-8"))
