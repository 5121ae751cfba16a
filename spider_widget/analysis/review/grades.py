"""How large a fall in the chances is, and what it is called."""

import math

from spider_widget.engine.text_enum import TextEnum

# Added to both sides of the odds, so that nothing is made of a fall from 0.1% to 0.01%.
_FLOOR = 0.02


class Grade(TextEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def mark(self) -> str:
        return {"good": "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}[self]


LEAST_FALL = {Grade.BLUNDER: 1.0, Grade.MISTAKE: 0.5, Grade.INACCURACY: 0.25}


def fall(before: float, after: float) -> float:
    """In log-odds, so that halving small chances counts as much as doubling a small risk."""
    return _log_odds(before) - _log_odds(after)


def grade_of(before: float, after: float) -> Grade:
    size = fall(before, after)
    return next((grade for grade, least in LEAST_FALL.items() if size >= least), Grade.GOOD)


def _log_odds(chances: float) -> float:
    return math.log((chances + _FLOOR) / (1 - chances + _FLOOR))
