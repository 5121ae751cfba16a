"""Pictures for a notebook: Matplotlib charts, and the stages of a plan."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any

from spider_widget.advice.stages import MOST_ARROWS, Stage, last_sight
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.environment import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes


# What the plots and the charts of reviews and of luck share.


def axes(ax: "Axes | None", what: str, height: float, *, shown: bool = True) -> "Axes":
    """The user's axes, or new ones. Unless `shown`, new ones bypass pyplot, so it displays none."""
    if ax is None:
        module = require("matplotlib.pyplot" if shown else "matplotlib.figure", what)
        make = module.figure if shown else module.Figure
        new: Axes = make(figsize=(7, height), layout="constrained").add_subplot()
        new.spines[["top", "right"]].set_visible(False)
        return new
    is_axes = isinstance(ax, require("matplotlib.axes", what).Axes)
    if not is_axes:
        raise InvalidValueError(f"ax is a Matplotlib Axes, not {quote(ax)}")
    return ax


def draw_deals(ax: "Axes", moves: Iterable[Move]) -> None:
    if deals := [number for number, move in enumerate(moves, 1) if move.is_deal]:
        full_height = ax.get_xaxis_transform()
        ax.vlines(deals, 0, 1, "lightgrey", transform=full_height, zorder=0, label="deal")


def figure_image(ax: Any, description: str) -> str:
    """The whole figure as an HTML image."""
    png = io.BytesIO()
    ax.figure.savefig(png, format="png", dpi=150)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" width="700">'


# A plan for a notebook: a picture of each stage, and one of where it ends.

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
