"""One graded move."""

from dataclasses import dataclass

from spider_widget.advice.wording import percent
from spider_widget.analysis.review.grades import Grade
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.moves import write_moves


@dataclass(frozen=True, repr=False)
class Decision:
    """One move, from the masked `position`. Chances are the expert's, from 0 to 1.

    `before` is what the best plan offered, and `after` what the move left, before any card that it
    turned or dealt was seen. `luck` is what those cards then added.
    """

    number: int
    move: Move
    grade: Grade
    before: float
    after: float
    luck: float
    better: tuple[Move, ...]
    reason: str
    position: Position

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def label(self) -> str:
        return f"{self.number}. {self.move}{self.grade.mark}"

    @property
    def verdict(self) -> str:
        if self.grade == Grade.GOOD:
            return f"Good: it left the expert's chances at {percent(self.after)}."
        change = f"from {percent(self.before)} to {percent(self.after)}"
        return f"{self.grade.capitalize()}: the expert's chances fell {change}."

    @property
    def comment(self) -> str:
        return f"{self.verdict} {self.reason}".strip()

    def __repr__(self) -> str:
        return f"<Decision {self.label}: {self.grade}>"

    def _repr_svg_(self) -> str:
        caption = f"{self.label} {self.comment}"
        line = write_moves(self.better or (self.move,))
        return self.position.to_svg(arrows=line, caption=caption)
