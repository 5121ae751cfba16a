"""How large a fall in the chances is, and what it is called."""

from spider_widget.analysis.expert.trials import chances_below, fall
from spider_widget.engine.text_enum import TextEnum


class Grade(TextEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def mark(self) -> str:
        return {"good": "", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}[self]


LEAST_FALL = {Grade.BLUNDER: 1.0, Grade.MISTAKE: 0.5, Grade.INACCURACY: 0.25}


def grade_of(before: float, after: float) -> Grade:
    size = fall(before, after)
    return next((grade for grade, least in LEAST_FALL.items() if size >= least), Grade.GOOD)


def least_unmarked(before: float) -> float:
    return chances_below(before, LEAST_FALL[Grade.INACCURACY])
