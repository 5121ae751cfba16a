"""Moves as Montgomerie-B's spider-solver writes them: `move 6 8 1` is `fh1`."""

import re

from spider_widget.engine.errors import NotationError
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS

NUMBERED_MOVE = r"move(?:[ ,;]{1,9}[0-9]{1,2}){3}(?![0-9])"


def in_letters(move: str) -> str:
    """Any other text is returned as it is."""
    if not (move.startswith("move") and re.fullmatch(NUMBERED_MOVE, move)):
        return move
    source, target, count = map(int, re.findall("[0-9]+", move))
    if not (1 <= source <= COLUMNS and 1 <= target <= COLUMNS):
        raise NotationError(f"columns are numbered from 1 to {COLUMNS}")
    return f"{COLUMN_NAMES[source - 1]}{COLUMN_NAMES[target - 1]}{count}"
