"""What `luck` has found."""

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from spider_widget.analysis.charts import picture
from spider_widget.analysis.luck.averages import Average
from spider_widget.analysis.luck.chart import chart
from spider_widget.analysis.luck.summary import Averages, summary
from spider_widget.optional import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Event(NamedTuple):
    game: int  # its place among the games given
    suits: int
    number: int
    move: str
    kind: str
    cards: str
    percentile: float


@dataclass(frozen=True, repr=False)
class Luck:
    """`deals` and `turns` each have a `count`, a mean `percentile` (50 is fair) and its `p`.

    `left_out` counts the cards that came up, but not at a first sight by someone who did not know
    them, as far as can be told. `picked` counts the games left out because their deals were picked.
    """

    _events: tuple[Event, ...]
    left_out: int = 0
    picked: int = 0

    @property
    def deals(self) -> Average:
        return self._average("deal")

    @property
    def turns(self) -> Average:
        return self._average("turn")

    @property
    def summary(self) -> str:
        """The answer, the figures behind it, and what it does not show: a line for each."""
        games = len({event.game for event in self._events})
        return summary(games, self._averages(), self.left_out, self.picked)

    def to_frame(self) -> "DataFrame":
        """A row for each deal and turned card that counts."""
        pandas = require("pandas", "A table of luck")
        frame: DataFrame = pandas.DataFrame(list(self._events), columns=Event._fields)
        return frame.astype(Event.__annotations__)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Both averages, against the range of ordinary luck. Returns `ax`, or new axes."""
        return chart(self._averages(), ax)

    def _average(self, kind: str) -> Average:
        return Average.of([event.percentile for event in self._events if event.kind == kind])

    def _averages(self) -> Averages:
        return {"deal": self.deals, "turned card": self.turns}

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Luck: {self.summary.splitlines()[0]}>"

    def _repr_html_(self) -> str:
        heading, *lines = escape(self.summary).splitlines()
        ax = chart(self._averages(), None, shown=False)
        image = picture(ax, "The deals and the turned cards against ordinary luck")
        return f"<div><p><b>{heading}</b><br>{'<br>'.join(lines)}</p>{image}</div>"
