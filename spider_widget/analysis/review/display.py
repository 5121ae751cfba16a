"""A review's chart, and its table of marked moves."""

from html import escape
from typing import TYPE_CHECKING

from spider_widget.advice.wording import percent
from spider_widget.analysis.charts import axes, mark_deals, picture
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WHAT = "A review's chart"
_HEIGHT = 2.8
# Shapes as well as colours, so that the marks differ in greyscale.
_STYLES = {
    Grade.INACCURACY: ("o", "#56b4e9"),
    Grade.MISTAKE: ("s", "#e69f00"),
    Grade.BLUNDER: ("X", "#d52b1e"),
}
_HEADINGS = ("Move", "Grade", "Chances", "Theme", "Why")
_CELL = 'style="text-align:left;vertical-align:top"'


def unshown_axes() -> "Axes":
    return axes(None, _WHAT, _HEIGHT, shown=False)


def chart(
    decisions: list[Decision], chances: list[float], last_winnable: int | None, ax: "Axes | None"
) -> "Axes":
    """A marked move's stem is what it cost. Any other rise or fall at a new card is luck."""
    ax = axes(ax, _WHAT, _HEIGHT)
    ax.plot([100 * chance for chance in chances], color="#333333", linewidth=1.2)
    for grade, (shape, colour) in _STYLES.items():
        if marked := [decision for decision in decisions if decision.grade == grade]:
            numbers = [decision.number for decision in marked]
            after = [100 * decision.after for decision in marked]
            ax.vlines(numbers, after, [100 * decision.before for decision in marked], colour)
            ax.plot(numbers, after, shape, color=colour, label=f"{grade} {grade.mark}")
    mark_deals(ax, (decision.move for decision in decisions))
    if last_winnable is not None and last_winnable != len(decisions):
        label, height = "last winnable\n(hindsight)", ax.get_xaxis_transform()
        ax.vlines([last_winnable], 0, 1, "#009e73", "dashed", label=label, transform=height)
    ax.set(xlabel="move", ylabel="the expert's chances, %", ylim=(-3, 103))
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def image(ax: "Axes") -> str:
    return picture(ax, "The expert’s chances over the game")


def table(marked: list[Decision]) -> str:
    head = "".join(f"<th {_CELL}>{name}</th>" for name in _HEADINGS)
    rows = "".join(map(_row, marked))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _row(decision: Decision) -> str:
    change = f"{percent(decision.before)}\u00a0→\u00a0{percent(decision.after)}"
    label = decision.label.replace(" ", "\u00a0")
    cells = label, decision.grade, change, decision.theme or "", decision.reason
    return f"<tr>{''.join(f'<td {_CELL}>{escape(cell)}</td>' for cell in cells)}</tr>"
