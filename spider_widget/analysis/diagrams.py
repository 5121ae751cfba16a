"""A plan for a notebook: a picture of each stage, and one of where it ends."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from spider_widget.advice.stages import MOST_ARROWS, Stage, last_sight
from spider_widget.drawing.marks import arrow_for
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move

_WIDTH = 420


def beside_fault(stage: Stage, played: Move) -> Marks:
    """The first stage of a better plan, and the move that was played instead."""
    marks = stage.marks(most=MOST_ARROWS - 1)
    fault = arrow_for(stage.position, played, "✕")._replace(is_fault=True)
    return replace(marks, arrows=(*marks.arrows, fault))


def strip(stages: Sequence[Stage], played: Move | None = None, shows_end: bool = True) -> str:
    figures = []
    for number, stage in enumerate(stages, 1):
        marks = beside_fault(stage, played) if played and number == 1 else stage.marks()
        caption = f"{number}. {stage.text}" if stages[1:] else stage.text
        figures.append((stage.position.to_svg(marks=marks, width=_WIDTH), caption))
    if shows_end and sum(len(stage.moves) for stage in stages) > 1:
        figures.append((last_sight(stages).to_svg(width=_WIDTH), "Where the plan ends."))
    cells = "".join(
        f'<div style="width:{_WIDTH}px;max-width:100%">{svg}<div>{escape(caption)}</div></div>'
        for svg, caption in figures
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:12px;text-align:left">{cells}</div>'
