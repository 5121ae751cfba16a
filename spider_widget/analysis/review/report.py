"""What a review has found."""

from collections import Counter
from dataclasses import dataclass, field
from html import escape
from operator import attrgetter
from typing import TYPE_CHECKING

from spider_widget.advice.wording import in_digits, listed, percent
from spider_widget.analysis.review import display
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import LEAST_FALL, Grade
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.position import Position
from spider_widget.formats.moves import write_moves
from spider_widget.optional import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

# Old pickles name `Decision` by this module.
__all__ = ["Decision", "Review", "hindsight", "luck_and_skill", "tally"]

_NUMBERS = ("before", "after", "cost", "luck")
_COLUMNS = dict(move=str, grade=str, **dict.fromkeys(_NUMBERS, float), better=str, reason=str)
_numbers_of = attrgetter(*_NUMBERS)


@dataclass(frozen=True, repr=False)
class Review:
    """`chances[n]` are the expert's after n moves. `last_winnable` is hindsight: the number of
    moves after which the solver, which knows the hidden cards, last finds a win. It is None if
    nowhere, and if some cards are unknown.
    """

    decisions: list[Decision] = field(hash=False)
    chances: list[float] = field(hash=False)
    last_winnable: int | None
    is_won: bool
    _origin: Deal | Position

    @property
    def marked(self) -> list[Decision]:
        """The inaccuracies, mistakes and blunders."""
        return [decision for decision in self.decisions if decision.grade != Grade.GOOD]

    @property
    def cost(self) -> float:
        """What all the decisions together took from the chances."""
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """What all the turned and dealt cards together added to them."""
        return sum(decision.luck for decision in self.decisions)

    def to_frame(self) -> "DataFrame":
        """A row for each move, indexed by its number."""
        pandas = require("pandas", "A review's table")
        rows = [
            (str(d.move), str(d.grade), *_numbers_of(d), write_moves(d.better), d.reason)
            for d in self.decisions
        ]
        numbers = pandas.RangeIndex(1, len(rows) + 1, name="number")
        frame: DataFrame = pandas.DataFrame(rows, numbers, list(_COLUMNS)).astype(_COLUMNS)
        return frame

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The chances over the game, with the marked moves. Returns `ax`, or new axes."""
        return display.chart(self.decisions, self.chances, self.last_winnable, ax)

    def game(self, *, annotated: bool = True) -> Game:
        """A new game at the start of the line: marks are comments, and better plans variations."""
        game = Game(self._origin)
        game.play([decision.move for decision in self.decisions])
        line = game.node.path()
        for decision in self.marked if annotated else []:
            game.go_to(line[decision.number - 1])
            game.play(
                decision.better if game.start.is_known else decision.better[:-1], variation=True
            )
            game.comment(decision.comment, line[decision.number])
        game.go_to(line[-1])
        game.restart()
        return game

    def __repr__(self) -> str:
        return f"<Review of {in_digits(len(self.decisions), 'move')}: {tally(self)}>"

    def _repr_html_(self) -> str:
        is_named = isinstance(self._origin, Deal)
        heading = f"{self._origin}: {tally(self)}" if is_named else tally(self).capitalize()
        parts = [
            f"<p><b>{escape(heading)}.</b> {escape(luck_and_skill(self))}</p>",
            display.image(self.plot(ax=display.unshown_axes())),
            display.table(self.marked) if self.marked else "",
            "" if self.is_won else f"<p>{escape(hindsight(self))}</p>",
        ]
        return f"<div>{''.join(parts)}</div>"


def tally(review: Review) -> str:
    """As in "1 blunder and 3 inaccuracies"."""
    counts = Counter(decision.grade for decision in review.marked)
    parts = [
        f"{count} {grade if count == 1 else f'{grade}s'.replace('ys', 'ies')}"
        for grade in LEAST_FALL
        if (count := counts[grade])
    ]
    return listed(parts) or "no mistakes"


def luck_and_skill(review: Review) -> str:
    luck = f"{'added' if review.luck >= 0 else 'took'} {100 * abs(review.luck):.0f}"
    return (
        f"The expert's chances went from {percent(review.chances[0])} to "
        f"{percent(review.chances[-1])}. In percentage points, decisions cost "
        f"{100 * review.cost:.0f} and luck {luck}."
    )


def hindsight(review: Review) -> str:
    origin = review._origin
    if isinstance(origin, Position) and not origin.is_known:
        return "There is no hindsight: the solver needs every card, and some here are unknown."
    if review.last_winnable is None:
        finding = "the solver finds no win from any position of this game"
    elif review.last_winnable == len(review.decisions):
        finding = "the solver can still win from the last position"
    else:
        place = f"after move {review.last_winnable}" if review.last_winnable else "the start"
        finding = f"the latest position that the solver can win is {place}"
    return f"Hindsight, using the hidden cards: {finding}."
