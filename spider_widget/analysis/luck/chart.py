"""The two averages, each against the range of ordinary luck."""

from typing import TYPE_CHECKING

from spider_widget.advice.wording import plural
from spider_widget.analysis.charts import axes
from spider_widget.analysis.luck.averages import FAIR, can_be_judged, is_unusual, ordinary_range
from spider_widget.analysis.luck.summary import Averages

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WHAT = "A chart of luck"
_HEIGHT = 1.9
_LEAST_REACH = 10
# A shape as well as a colour, so that the marks differ in greyscale.
_USUAL = "o", "#333333", "these games"
_UNUSUAL = "X", "#d52b1e", "these games,\nunusual"


def chart(averages: Averages, ax: "Axes | None", *, shown: bool = True) -> "Axes":
    ax = axes(ax, _WHAT, _HEIGHT, shown=shown)
    reach: float = _LEAST_REACH
    for row, average in enumerate(averages.values()):
        if not can_be_judged(average):
            ax.text(FAIR, row, "too few to judge", ha="center", va="center", backgroundcolor="w")
            continue
        (low, high), mean = ordinary_range(average), average.percentile
        ax.barh(row, high - low, 0.6, low, color="#d5e5f0", label="ordinary luck")
        shape, colour, label = _UNUSUAL if is_unusual(average) else _USUAL
        ax.plot([mean], [row], shape, color=colour, markersize=9, label=label)
        side = -1 if mean < FAIR else 1
        ax.annotate(
            f"{mean:.1f}",
            (mean, row),
            (8 * side, 0),
            textcoords="offset points",
            ha="right" if side < 0 else "left",
            va="center",
            color=colour,
        )
        reach = max(reach, 1.25 * (high - FAIR), 1.4 * abs(mean - FAIR))
    ax.axvline(FAIR, color="grey", linewidth=0.8, zorder=1.5)
    names = [f"{each.count:,} {plural(noun, each.count)}" for noun, each in averages.items()]
    ax.set_yticks(range(len(names)), names)
    ax.set(xlim=(FAIR - reach, FAIR + reach), ylim=(len(names) - 0.5, -0.5))
    ax.set_xticks([tick for tick in ax.get_xticks() if abs(tick - FAIR) <= min(reach, FAIR)])
    ax.set_xlabel("← worse      average percentile (50 is fair)      better →")
    handles, labels = ax.get_legend_handles_labels()
    if keys := dict(zip(labels, handles, strict=True)):
        ax.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax
