"""One graded move."""

from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

from spider_widget.advice.stages import Stage, stages_of
from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import percent
from spider_widget.analysis.diagrams import beside_fault, strip
from spider_widget.analysis.review.grades import Grade, grade_of
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


@dataclass(frozen=True, repr=False)
class Decision:
    """One move, from the masked `position`. Chances are the expert's, from 0 to 1.

    `before` is what the best plan offered, and `after` what the move left, before any card that it
    turned or dealt was seen. `luck` is what those cards then added. `better` is the simplest plan
    that saves most of the cost, and `best` the expert's own, if that is another.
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
    theme: Theme | None = None
    best: tuple[Move, ...] = ()

    @cached_property
    def stages(self) -> list[Stage]:
        """Of the better plan."""
        return stages_of(self.position, self.better)

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def label(self) -> str:
        return f"{self.number}. {self.move}{self.grade.mark}"

    @property
    def verdict(self) -> str:
        change = f"from {percent(self.before)} to {percent(self.after)}"
        if self.grade == Grade.GOOD and grade_of(self.before, self.after) != Grade.GOOD:
            return f"No mark: the expert's chances fell {change}, but only a long plan kept them."
        if self.grade == Grade.GOOD:
            return f"Good: it left the expert's chances at {percent(self.after)}."
        return f"{self.grade.capitalize()}: the expert's chances fell {change}."

    @property
    def comment(self) -> str:
        return f"{self.verdict} {self.reason}".strip()

    def __repr__(self) -> str:
        return f"<Decision {self.label}: {self.grade}>"

    def _repr_svg_(self) -> str:
        caption = f"{self.label} {self.comment}"
        if not self.better:
            return self.position.to_svg(arrows=self.move, caption=caption)
        marks = beside_fault(self.stages[0], self.move)
        return self.position.to_svg(marks=replace(marks, caption=caption))

    def _repr_html_(self) -> str | None:
        heading = f"<p><b>{escape(self.label)}</b> {escape(self.comment)}</p>"
        return f"<div>{heading}{strip(self.stages, self.move)}</div>" if self.better else None
