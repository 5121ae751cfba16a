"""The look-up tables by which the beam search judges a position. Lower is better."""

from typing import NamedTuple

from spider_widget.analysis.compiled.rules import Integers
from spider_widget.analysis.solver.columns import Table

STAGES = 6  # numbered by the rows left in the stock
CROWD = 256
MOST_LANDING = 255
# A stage's settings: the costs of a set and a move; the levels without improvement that end it; and
# the percentages of the width that each level keeps, and that the next stage takes in.
SET, MOVE, PATIENCE, SHARE, INTAKE = range(5)
PERCENT = 100


class Scoring(NamedTuple):
    links: Table  # [lies on a face-down card, lower card, upper card]
    curve: Table  # [stage, disorder]
    outline: Table  # [stage, 16 * breaks + run]
    gaps: Table  # [stage, number of gaps]
    landing: Table  # [stage, dealing now, dealt card can move on, dealt card, card under it]
    crowding: Table  # [stage, positions already chosen that have the same breaks]
    staleness: Table  # [stage, earlier moves that made the same columns, with the same breaks]
    settings: Integers  # [stage, SET | MOVE | PATIENCE | SHARE | INTAKE]
