"""A review as a chart, and as a page in a notebook."""

import base64
import io
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

from spider_widget.advice.wording import percent
from spider_widget.analysis.review.grades import Grade
from spider_widget.analysis.review.report import (
    Decision,
    Review,
    hindsight,
    luck_and_skill,
    tally,
    words,
)
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.optional import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WHAT = "A review's chart"
# Shapes as well as colours, so that the marks differ in greyscale.
_STYLES = {
    Grade.INACCURACY: ("o", "#56b4e9"),
    Grade.MISTAKE: ("s", "#e69f00"),
    Grade.BLUNDER: ("X", "#d52b1e"),
}
_HEADINGS = ("Move", "Grade", "Chances", "Better", "Why")
_MOVES_LISTED = 6
_CELL = 'style="text-align:left;vertical-align:top"'


def plot(review: Review, ax: "Axes | None") -> "Axes":
    if ax is None:
        return _draw(review, _new_axes(require("matplotlib.pyplot", _WHAT).figure))
    if not isinstance(ax, require("matplotlib.axes", _WHAT).Axes):
        raise InvalidValueError(f"ax is a Matplotlib Axes, not {quote(ax)}")
    return _draw(review, ax)


def _new_axes(make_figure: Callable[..., Any]) -> Any:
    ax = make_figure(figsize=(7, 2.8), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _draw(review: Review, ax: "Axes") -> "Axes":
    """A marked move's stem is what it cost. Any other rise or fall at a new card is luck."""
    ax.plot([100 * chances for chances in review.chances], color="#333333", linewidth=1.2)
    for grade, (shape, colour) in _STYLES.items():
        if marked := [decision for decision in review.marked if decision.grade == grade]:
            numbers = [decision.number for decision in marked]
            after = [100 * decision.after for decision in marked]
            ax.vlines(numbers, after, [100 * decision.before for decision in marked], colour)
            ax.plot(numbers, after, shape, color=colour, label=f"{grade} {grade.mark}")
    height = ax.get_xaxis_transform()
    if deals := [decision.number for decision in review.decisions if decision.move.is_deal]:
        ax.vlines(deals, 0, 1, "lightgrey", transform=height, zorder=0, label="deal")
    if review.last_winnable not in (None, len(review.decisions)):
        label = "last winnable\n(hindsight)"
        ax.vlines([review.last_winnable], 0, 1, "#009e73", "dashed", label=label, transform=height)
    ax.set(xlabel="move", ylabel="the expert's chances, %", ylim=(-3, 103))
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def page(review: Review, code: str) -> str:
    heading = f"{code}: {tally(review)}" if code else tally(review).capitalize()
    parts = [
        f"<p><b>{escape(heading)}.</b> {escape(luck_and_skill(review))}</p>",
        f'<img src="{_picture(review)}" alt="The expert’s chances over the game" width="700">',
    ]
    if review.marked:
        head = "".join(f"<th {_CELL}>{name}</th>" for name in _HEADINGS)
        rows = "".join(map(_row, review.marked))
        parts.append(f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>")
    if not review.is_won:
        parts.append(f"<p>{escape(hindsight(review))}</p>")
    return f"<div>{''.join(parts)}</div>"


def _row(decision: Decision) -> str:
    change = f"{percent(decision.before)}\u00a0→\u00a0{percent(decision.after)}"
    label = decision.label.replace(" ", "\u00a0")
    better = words(decision.better[:_MOVES_LISTED])
    if len(decision.better) > _MOVES_LISTED:
        better += f" … ({len(decision.better)}\u00a0moves)"
    cells = label, decision.grade, change, better, decision.reason
    return f"<tr>{''.join(f'<td {_CELL}>{escape(cell)}</td>' for cell in cells)}</tr>"


def _picture(review: Review) -> str:
    """Made without pyplot, which would show it a second time."""
    ax = _new_axes(require("matplotlib.figure", _WHAT).Figure)
    _draw(review, ax)
    image = io.BytesIO()
    ax.figure.savefig(image, format="png", dpi=150)
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
